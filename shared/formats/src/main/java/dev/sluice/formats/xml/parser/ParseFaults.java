package dev.sluice.formats.xml.parser;

import com.ctc.wstx.exc.WstxEOFException;
import com.ctc.wstx.exc.WstxIOException;
import dev.sluice.engine.fault.BadDataException;
import java.io.CharConversionException;
import java.io.IOException;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.validation.XMLValidationException;

/** Turns the parser's exceptions into errors for the user. */
final class ParseFaults {

    private ParseFaults() {}

    /**
     * The data error for a parser's exception; an I/O failure is thrown instead. The parser's message may quote the
     * data, so it is included only if {@code quotes}.
     */
    static BadDataException explain(XMLStreamException problem, long line, boolean quotes) throws IOException {
        if (problem.getCause() instanceof CharConversionException) {
            return new BadDataException(
                    line, "the XML is not well-formed: XML 1.1 allows U+007F to U+009F only as references");
        } else if (problem instanceof WstxIOException && problem.getCause() instanceof IOException failure) {
            throw failure;
        }
        ParserMessage kind = ParserMessage.of(problem);
        String detail = quotes ? ": " + ParserMessage.text(problem) : "";
        if (problem instanceof XMLValidationException) {
            return new BadDataException(line, "the document is not valid against its DTD" + detail);
        } else if (problem instanceof WstxEOFException) {
            return new BadDataException(line, "the document is cut off" + detail);
        } else if (kind == ParserMessage.PAST_LIMIT) {
            return new BadDataException(line, "the document is past a limit" + detail);
        }
        return new BadDataException(line, "the XML is not well-formed" + detail + kind.advice);
    }

    static BadDataException inDoctype(BadDataException fault, long line) {
        return new BadDataException(
                line, "the DOCTYPE is broken, and 'ignoreDTD: true' passes over it: " + fault.reason());
    }
}
