package dev.crimp.gateway.xml;

import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An element of a request, by its local name. Its text is exact, since white space in a key counts. */
public record XmlElement(String name, String text, List<XmlElement> children) {
    /** The text of the child of that name, if there is one. */
    public @Nullable String field(String child) throws S3Exception {
        List<XmlElement> found =
                children.stream().filter(each -> each.name.equals(child)).toList();
        if (found.size() > 1 || found.stream().anyMatch(each -> !each.children.isEmpty())) {
            throw S3Error.MALFORMED_XML.because(name + " has at most one " + child + ", which is text.");
        }
        return found.isEmpty() ? null : found.getFirst().text;
    }

    public String requiredField(String child) throws S3Exception {
        String value = field(child);
        if (value == null) {
            throw S3Error.MALFORMED_XML.because(name + " lacks " + child + ".");
        }
        return value;
    }

    /** The refusal of an element that has no place where it stands. */
    public S3Exception unexpected() {
        return S3Error.MALFORMED_XML.because("The element " + name + " is not expected here.");
    }
}
