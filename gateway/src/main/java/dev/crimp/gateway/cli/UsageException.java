package dev.crimp.gateway.cli;

import picocli.CommandLine.TypeConversionException;

/** The options or variables are wrong. The message gives cause and remedy; picocli adds the option's name. */
final class UsageException extends TypeConversionException {
    UsageException(String message) {
        super(message);
    }
}
