package dev.sluice.formats.excel;

import dev.sluice.core.input.Workbook;
import dev.sluice.engine.fault.BadDataException;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;

/** An open workbook: its list of sheets, and what all their cells depend on. */
final class ExcelWorkbook implements Workbook {
    private final Parts parts;
    private final Relationships related;
    private final Map<Sheet, String> sheetParts = new LinkedHashMap<>();
    private final List<CellFormat> styles;
    private final SharedStrings strings;
    private boolean from1904;
    private boolean uncalculated;

    ExcelWorkbook(Parts parts) throws IOException {
        this.parts = parts;
        String main = mainPart(parts);
        try (PartReader part = PartReader.open(parts, main)) {
            if (!part.xml.localName().equals("workbook")) {
                throw notWorkbook();
            }
            related = new Relationships(parts, main);
            while (part.nextChild()) {
                readSection(part);
            }
            part.finish();
        }
        Optional<String> stylesPart = related.partOfType("styles");
        styles = stylesPart.isPresent() ? CellStyles.read(parts, stylesPart.get()) : List.of();
        strings = new SharedStrings(parts, related.partOfType("sharedStrings").orElse(null));
    }

    private static String mainPart(Parts parts) throws IOException {
        if (!PartReader.exists(parts, Relationships.partFor(""))) {
            throw notWorkbook();
        }
        String main = new Relationships(parts, "").partOfType("officeDocument").orElseThrow(ExcelWorkbook::notWorkbook);
        if (main.endsWith(".bin")) {
            throw new BadDataException("this is a binary Excel workbook (xlsb); save it as xlsx or CSV");
        }
        return main;
    }

    private static BadDataException notWorkbook() {
        return new BadDataException(
                "this is an office document, but no Excel workbook; export its data as xlsx or CSV");
    }

    private void readSection(PartReader part) throws IOException {
        switch (part.xml.localName()) {
            case "sheets" -> {
                while (part.nextChild("sheet")) {
                    addSheet(part);
                    part.skip();
                }
                return;
            }
            case "workbookPr" -> from1904 = part.isTrue("date1904");
            case "calcPr" -> uncalculated = part.isTrue("fullCalcOnLoad");
            default -> {}
        }
        part.skip();
    }

    private void addSheet(PartReader part) {
        String name = RichText.unescape(part.attribute("name"));
        String id = part.attribute("id");
        // A module of macros is listed as a sheet that has no part.
        Relationships.Target target = id.isEmpty()
                ? new Relationships.Target("", "")
                : related.withId(id).orElseThrow(() -> ExcelLimits.damaged("it lacks its sheet " + name));
        String state = part.attribute("state");
        Sheet sheet = new Sheet(
                name,
                state.equals("hidden") || state.equals("veryHidden"),
                target.type().equals("worksheet"));
        if (sheetParts.put(sheet, target.part()) != null) {
            throw ExcelLimits.damaged("two sheets are named " + name);
        }
        ExcelLimits.check(sheetParts.size(), ExcelLimits.SHEETS, "sheets");
    }

    @Override
    public List<Sheet> sheets() {
        return List.copyOf(sheetParts.keySet());
    }

    @Override
    public InputStream rows(Sheet sheet) throws IOException {
        String name = Objects.requireNonNull(sheetParts.get(sheet));
        IOSupplier<SheetCells> cells = () -> new SheetCells(PartReader.open(parts, name));
        CellWriter writer = new CellWriter(styles, strings, from1904);
        TableTotals totals = new TableTotals(parts, name);
        return new SheetStream(
                new SheetLines(cells.get(), writer, new FormulaZeros(uncalculated ? cells : null), totals), strings);
    }

    @Override
    public void close() throws IOException {
        strings.close();
    }
}
