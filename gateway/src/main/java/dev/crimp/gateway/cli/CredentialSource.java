package dev.crimp.gateway.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.io.BaseEncoding;
import dev.crimp.gateway.auth.Credentials;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The credentials for both ports: from two variables, or else from a generated file that aws-cli can read too. */
final class CredentialSource {
    private static final String ACCESS_KEY = "CRIMP_ACCESS_KEY";
    private static final String SECRET_KEY = "CRIMP_SECRET_KEY";

    private static final int SHORTEST_SECRET = 8;

    private final Path file;
    private final @Nullable Credentials given;

    CredentialSource(Environment environment) {
        file = environment.path("~/.crimp/credentials");
        String accessKey = environment.get(ACCESS_KEY);
        String secretKey = environment.get(SECRET_KEY);
        given = accessKey == null && secretKey == null
                ? null
                : checked(accessKey, secretKey, "%s and %s".formatted(ACCESS_KEY, SECRET_KEY));
    }

    Path file() {
        return file;
    }

    Credentials read() throws IOException {
        if (given != null) {
            return given;
        }
        if (Files.notExists(file)) {
            throw new UsageException("there are no credentials in %s; set %s and %s as the gateway has them"
                    .formatted(file, ACCESS_KEY, SECRET_KEY));
        }
        var fields = new Properties();
        fields.load(new StringReader(Files.readString(file)));
        return checked(
                fields.getProperty("aws_access_key_id"),
                fields.getProperty("aws_secret_access_key"),
                "aws_access_key_id and aws_secret_access_key in " + file);
    }

    Credentials readOrGenerate(SecureRandom random) throws IOException {
        if (given == null && Files.notExists(file)) {
            Path folder = requireNonNull(file.getParent());
            Folders.createPrivate(folder);
            // A temporary file is born with mode 0600, and the move shows it whole.
            Path draft = Files.createTempFile(folder, "credentials", null);
            Files.writeString(
                    draft,
                    "[crimp]\naws_access_key_id = CRIMP%s\naws_secret_access_key = %s\n"
                            .formatted(token(10, random), token(25, random)));
            Files.move(draft, file);
        }
        return read();
    }

    /** The start of a shell command that runs aws-cli with these credentials. It names them, so a log leaks nothing. */
    String awsCommand() {
        return given == null
                ? "AWS_SHARED_CREDENTIALS_FILE=~/.crimp/credentials aws --profile crimp"
                : "AWS_ACCESS_KEY_ID=\"$%s\" AWS_SECRET_ACCESS_KEY=\"$%s\" aws".formatted(ACCESS_KEY, SECRET_KEY);
    }

    private static Credentials checked(@Nullable String accessKey, @Nullable String secretKey, String names) {
        if (accessKey == null || secretKey == null) {
            throw new UsageException(names + " go together; set both");
        }
        // A stray blank or carriage return would make every signature fail, with no hint why.
        if (!accessKey.matches("[\\p{Graph}&&[^,]]+") || !secretKey.equals(secretKey.strip())) {
            throw new UsageException(
                    "no client could sign with %s; remove blanks around them, and keep the access key to ASCII without commas"
                            .formatted(names));
        }
        if (secretKey.length() < SHORTEST_SECRET) {
            throw new UsageException("of %s, the secret key is too easy to guess; give it at least %d characters"
                    .formatted(names, SHORTEST_SECRET));
        }
        return new Credentials(accessKey, secretKey);
    }

    private static String token(int bytes, SecureRandom random) {
        byte[] token = new byte[bytes];
        random.nextBytes(token);
        return BaseEncoding.base32().encode(token);
    }
}
