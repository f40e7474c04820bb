package dev.sluice.core.input;

import dev.sluice.core.pattern.Glob;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** Settings such as {@code members}: names and {@link Glob}s that match the end of a member's path, in any case. */
public final class MemberPattern {
    private final Set<String> names = new HashSet<>();
    private final List<Predicate<String>> globs = new ArrayList<>();

    public MemberPattern(List<String> patterns) {
        for (String pattern : patterns) {
            if (pattern.contains("*") || pattern.contains("?")) {
                globs.add(Glob.matcher("**/" + pattern.toLowerCase(Locale.ROOT)));
            } else {
                names.add(pattern.toLowerCase(Locale.ROOT));
            }
        }
    }

    boolean matches(String path) {
        return closeness(path) > 0;
    }

    /** Whether the path matches or, for a sheet of a workbook in an archive, that of its workbook does. */
    public boolean covers(String path) {
        int sheet = path.lastIndexOf(Member.SEPARATOR);
        return matches(path) || sheet >= 0 && matches(path.substring(0, sheet));
    }

    /** Whether the path is given without wildcards. */
    boolean names(String path) {
        return closeness(path) > 1;
    }

    /**
     * How specifically the path matches: 0 not at all, 1 by a wildcard, and more by a literal name, where longer names
     * score higher.
     */
    public int closeness(String path) {
        String folded = path.toLowerCase(Locale.ROOT);
        int from = 0;
        do {
            if (names.contains(folded.substring(from))) {
                return 1 + folded.length() - from;
            }
            from = folded.indexOf('/', from) + 1;
        } while (from > 0);
        return globs.stream().anyMatch(glob -> glob.test(folded)) ? 1 : 0;
    }
}
