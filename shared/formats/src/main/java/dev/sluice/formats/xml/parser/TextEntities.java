package dev.sluice.formats.xml.parser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.dtd.DTDSubset;
import com.ctc.wstx.ent.EntityDecl;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The entities of a DTD that stand for plain text, and are too short to use up the allowance for expansion. */
final class TextEntities {
    private static final int LONGEST_NAME = 64;

    /** Each one's UTF-8, by its name, which is ASCII. */
    private final Map<String, byte[]> texts = new HashMap<>();

    TextEntities(@Nullable DTDSubset dtd) {
        if (dtd == null || dtd.getGeneralEntityMap() == null) {
            return;
        }
        for (EntityDecl entity : dtd.getGeneralEntityMap().values()) {
            String name = entity.getName();
            if (!entity.isExternal() && isPlain(entity.getReplacementText(), name)) {
                texts.put(name, entity.getReplacementText().getBytes(UTF_8));
            }
        }
    }

    private static boolean isPlain(String text, String name) {
        return !text.isEmpty()
                && name.chars().allMatch(next -> next < 0x80)
                && Entities.isRefilled(Entities.cost(text.length()), "&;".length() + name.length())
                && text.chars().noneMatch(next -> next < ' ' || "<&]>\u0085\u2028".indexOf(next) >= 0);
    }

    /** Where the reference that starts at a position ends, if it is short. */
    static int end(byte[] data, int start) {
        int at = start;
        while (data[at] != ';' && data[at] != 0 && at - start < LONGEST_NAME) {
            at++;
        }
        return at + 1;
    }

    /** What a reference stands for, or null if Woodstox must read it. */
    byte @Nullable [] text(byte[] data, int start, int end) {
        return data[end - 1] == ';' ? texts.get(new String(data, start + 1, end - start - 2, ISO_8859_1)) : null;
    }
}
