package dev.sluice.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.bytes.Bytes;
import dev.sluice.core.feed.InputSpec;
import dev.sluice.core.plan.Names;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Collectors;

/** Chooses the sheets of one workbook that are read, and opens each as a member. */
final class SheetMembers {
    private static final String HIDDEN = "hidden-sheet";
    private static final int IN_MESSAGE = 20;

    private final Source source;
    private final List<String> names;
    private final MemberPattern wanted;
    private final UnreadMembers unread;
    private final Expansion unpacked;

    /** Counted apart from the XML. A shared string may be repeated in any number of cells, so the text can be the larger. */
    private final Expansion text;

    SheetMembers(Source source, InputSpec settings, Expansion unpacked, UnreadMembers unread) {
        this.source = source;
        this.unpacked = unpacked;
        this.unread = unread;
        names = settings.excel() == null ? List.of() : settings.excel().sheet();
        wanted = new MemberPattern(names);
        text = new Expansion(source, settings);
    }

    /** Visits the sheets that hold data. {@code address} is the workbook's, which may itself lie in an archive. */
    void each(ZipReader zip, String address, Members.Visitor visitor) throws IOException {
        Workbook.Opener opener = ServiceLoader.load(Workbook.Opener.class, Workbook.class.getClassLoader())
                .findFirst()
                .orElseThrow(
                        () -> new BadDataException("this is a spreadsheet or another office document; save it as CSV"));
        try (Workbook book = opener.open(name -> part(zip, address, name))) {
            List<Workbook.Sheet> chosen = choose(book, address);
            Member.Kind kind = hasSeveral(book, chosen, address) ? Member.Kind.ONE_OF_SHEETS : Member.Kind.ONLY_SHEET;
            Names unique = new Names(List.of());
            for (Workbook.Sheet sheet : chosen) {
                String own = address + Member.SEPARATOR + unique.take(sheet.name());
                if (source instanceof SelectedMembers selected
                        && !selected.addresses().contains(own)) {
                    continue;
                }
                try (Bytes rows = text.limited(book.rows(sheet))) {
                    if (rows.read(0, new byte[1], 0, 1) > 0) {
                        visitor.visit(new Member(source, own, rows, kind));
                    } else {
                        leaveOut(UnreadMembers.NOT_DATA, address, sheet, "the sheet is empty");
                    }
                } catch (BadDataException e) {
                    throw e.in(own);
                }
            }
        }
    }

    /** Whether more than one of the sheets has data. Many workbooks come with empty ones. */
    private boolean hasSeveral(Workbook book, List<Workbook.Sheet> sheets, String address) throws IOException {
        int found = 0;
        for (int i = 0; found < 2 && found + sheets.size() - i >= 2; i++) {
            found += head(book, sheets.get(i), 1, address).length;
        }
        return found == 2;
    }

    private Optional<Member> part(ZipReader zip, String address, String name) throws IOException {
        return Expansion.unpacking(() -> zip.open(name))
                .map(content -> new Member(source, address + Member.SEPARATOR + name, unpacked.counted(content)));
    }

    private List<Workbook.Sheet> choose(Workbook book, String address) throws IOException {
        List<Workbook.Sheet> sheets = book.sheets();
        if (!names.isEmpty() && sheets.stream().noneMatch(sheet -> wanted.matches(sheet.name()))) {
            throw new BadDataException(
                    ErrorCode.FEED_MISMATCH,
                    sheets.stream()
                            .limit(IN_MESSAGE)
                            .map(Workbook.Sheet::name)
                            .collect(Collectors.joining(
                                    ", ",
                                    "the workbook has no sheet " + String.join(" or ", names) + "; it has ",
                                    "")));
        }
        List<Workbook.Sheet> chosen = new ArrayList<>();
        for (Workbook.Sheet sheet : sheets) {
            if (!sheet.hasCells()) {
                leaveOut(UnreadMembers.NOT_DATA, address, sheet, "the sheet holds a chart or macros");
            } else if (sheet.hidden() && !wanted.names(sheet.name())) {
                leaveOut(HIDDEN, address, sheet, "the sheet is hidden");
            } else if (!names.isEmpty() && !wanted.matches(sheet.name())) {
                leaveOut(UnreadMembers.EXCLUDED, address, sheet, "'sheet' leaves it out");
            } else if (sheets.size() > 1 && !wanted.names(sheet.name()) && isDocumentation(book, sheet, address)) {
                leaveOut(UnreadMembers.NOT_DATA, address, sheet, "the sheet is documentation");
            } else {
                chosen.add(sheet);
            }
        }
        return chosen;
    }

    private static boolean isDocumentation(Workbook book, Workbook.Sheet sheet, String address) throws IOException {
        return Attachments.READ_ME.matcher(sheet.name()).matches()
                && !Attachments.isTable(new String(head(book, sheet, ForeignFormats.HEAD, address), UTF_8));
    }

    private static byte[] head(Workbook book, Workbook.Sheet sheet, int length, String address) throws IOException {
        try (InputStream rows = book.rows(sheet)) {
            return rows.readNBytes(length);
        } catch (BadDataException e) {
            throw e.in(address + Member.SEPARATOR + sheet.name());
        }
    }

    private void leaveOut(String rule, String address, Workbook.Sheet sheet, String reason) {
        unread.addSheet(rule, Member.pathIn(source, address + Member.SEPARATOR + sheet.name()), reason);
    }
}
