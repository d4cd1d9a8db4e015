package dev.crimp.gateway.cli;

import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value of {@code --store}. */
sealed interface StoreLocation {
    static StoreLocation parse(String text, Environment environment) {
        if (!text.matches("(?is)\\s*s3:.*|.*://.*")) {
            return new Directory(environment.path(text));
        }
        Matcher url = Pattern.compile("(?i)s3://([\\w.-]+)(?:/+(.*?))?/*").matcher(text.strip());
        if (!url.matches()) {
            // The text is left out, since a URL may hold a password.
            throw new UsageException(
                    "neither a folder nor s3://BUCKET/PREFIX; a server's URL goes in --store-endpoint, and its credentials in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
        }
        return new Bucket(url.group(1), Objects.requireNonNullElse(url.group(2), ""));
    }

    record Directory(Path root) implements StoreLocation {
        @Override
        public String toString() {
            return root.toString();
        }
    }

    /** The prefix has no slash at either end, and may be empty. */
    record Bucket(String name, String prefix) implements StoreLocation {
        @Override
        public String toString() {
            return "s3://" + name + "/" + prefix;
        }
    }
}
