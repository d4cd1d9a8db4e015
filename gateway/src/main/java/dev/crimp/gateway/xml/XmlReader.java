package dev.crimp.gateway.xml;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/** Reads a document one child of its root at a time, so that a long list never becomes a tree. */
public final class XmlReader {
    private static final int DEPTH_LIMIT = 8;
    private static final int ELEMENTS_PER_CHILD = 256;
    private static final XMLInputFactory FACTORY = new WstxInputFactory();

    static {
        FACTORY.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        FACTORY.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        FACTORY.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        FACTORY.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, DEPTH_LIMIT);
        FACTORY.setProperty(WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT, 16);
        // SDKs write a key's control characters as character references, which XML 1.0 forbids.
        FACTORY.setProperty(WstxInputProperties.P_ALLOW_XML11_ESCAPED_CHARS_IN_XML10, true);
    }

    /** Receives the root's children in order. */
    public interface Visitor {
        void visit(XmlElement child) throws S3Exception;
    }

    private final XMLStreamReader in;
    private int elements;

    private XmlReader(XMLStreamReader in) {
        this.in = in;
    }

    /** The document is well-formed only if this returns, so a visitor gathers and does not act. */
    public static void read(byte[] document, String root, Visitor visitor) throws S3Exception {
        try {
            XMLStreamReader in = FACTORY.createXMLStreamReader(new ByteArrayInputStream(document));
            // A DTD is not among the things that nextTag skips.
            in.nextTag();
            if (!in.getLocalName().equals(root)) {
                throw new XMLStreamException("the root is not " + root);
            }
            while (in.nextTag() == XMLStreamConstants.START_ELEMENT) {
                visitor.visit(new XmlReader(in).element());
            }
            while (in.hasNext()) {
                in.next();
            }
            in.close();
        } catch (XMLStreamException e) {
            throw S3Error.MALFORMED_XML.because("The body is not the XML that was expected: " + e.getMessage());
        }
    }

    private XmlElement element() throws XMLStreamException {
        if (++elements > ELEMENTS_PER_CHILD) {
            throw new XMLStreamException("an element has too many within it");
        }
        String name = in.getLocalName();
        var text = new StringBuilder();
        var children = new ArrayList<XmlElement>();
        while (in.next() != XMLStreamConstants.END_ELEMENT) {
            if (in.isStartElement()) {
                children.add(element());
            } else if (in.isCharacters() || in.getEventType() == XMLStreamConstants.CDATA) {
                text.append(in.getText());
            }
        }
        return new XmlElement(name, text.toString(), children);
    }
}
