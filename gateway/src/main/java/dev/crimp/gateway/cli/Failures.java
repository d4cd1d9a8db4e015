package dev.crimp.gateway.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;

/** Turns whatever ends a command into one line and an exit status. */
final class Failures {
    /** The user and password of a URL that a message quotes. A secret key may have slashes. */
    private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/\\s:]*:\\S*@");

    private Failures() {}

    static int report(Throwable failure, PrintWriter errors) {
        String message = USER_INFO.matcher(describe(failure)).replaceAll("***@");
        errors.println("crimp: " + message.replaceAll("\\s*\\p{Cntrl}+\\s*", " "));
        errors.flush();
        return failure instanceof UsageException || failure instanceof ParameterException
                ? ExitCode.USAGE
                : ExitCode.SOFTWARE;
    }

    /** The JDK's file errors have only a path for a message. */
    private static String describe(Throwable failure) {
        return switch (failure) {
            case ParameterException e
            when e.getCause() instanceof UsageException cause
                    && String.valueOf(e.getMessage()).contains(cause.getClass().getName()) -> describe(cause);
            case ParameterException e ->
                "%s (see %s --help)"
                        .formatted(
                                e.getMessage(),
                                e.getCommandLine().getCommandSpec().qualifiedName());
            case AccessDeniedException e -> "no permission to use %s; check its owner and mode".formatted(e.getFile());
            case NoSuchFileException e -> "%s does not exist; check the path".formatted(e.getFile());
            case NotDirectoryException e -> "%s is not a folder; name a folder".formatted(e.getFile());
            case FileAlreadyExistsException e -> "%s is in the way; name another path".formatted(e.getFile());
            case UncheckedIOException e -> describe(requireNonNull(e.getCause()));
            case IOException _, UsageException _ ->
                Objects.requireNonNullElse(failure.getMessage(), failure.toString());
            default ->
                "internal error: %s at %s; please report it"
                        .formatted(
                                failure,
                                Stream.of(failure.getStackTrace()).limit(3).toList());
        };
    }
}
