package dev.sluice.engine.repair;

import dev.sluice.core.convert.RejectReason;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.rebuild.CellTexts;
import dev.sluice.engine.rebuild.RejectedRow;
import dev.sluice.engine.rebuild.TableRejects;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.formats.csv.SpreadsheetText;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one source's edits come to: repairs that have been tried and will fit, and a reason for each edit that will not. */
public final class RepairPlan {
    private final Receipt receipt;
    private final String by;
    private final String at = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    private final boolean hidesValues;
    private final List<Repair> repairs = new ArrayList<>();
    private final List<EditedExport.Refusal> refusals = new ArrayList<>();
    private long unedited;
    private long repeated;

    RepairPlan(Receipt receipt, String by, boolean hidesValues) {
        this.receipt = receipt;
        this.by = by;
        this.hidesValues = hidesValues;
    }

    public List<Repair> repairs() {
        return repairs;
    }

    /** How many of the repairs dismiss their row. */
    public long dismissals() {
        return repairs.stream()
                .filter(repair -> repair.action() == Repair.Action.DISMISS)
                .count();
    }

    public List<EditedExport.Refusal> refusals() {
        return refusals;
    }

    /** How many rows of the export only a spreadsheet has changed. */
    public long unedited() {
        return unedited;
    }

    /** How many rows of the export were applied before. */
    public long repeated() {
        return repeated;
    }

    void refuse(EditedExport.Edit edit, String reason) {
        refusals.add(new EditedExport.Refusal(edit.row(), reason));
    }

    /** Takes the edits of one open reject, which are applied together or not at all. */
    void add(OpenReject reject, Map<OpenReject.Fault, List<EditedExport.Edit>> candidates) throws IOException {
        Map<OpenReject.Fault, List<EditedExport.Edit>> edits = new LinkedHashMap<>();
        candidates.forEach((fault, found) -> found.forEach(edit -> {
            if (isUntouched(edit, fault.text())) {
                unedited++;
            } else {
                edits.computeIfAbsent(fault, unused -> new ArrayList<>()).add(edit);
            }
        }));
        List<EditedExport.Edit> all =
                edits.values().stream().flatMap(List::stream).toList();
        try {
            if (all.stream().anyMatch(EditedExport.Edit::dismisses)) {
                repairs.add(repair(reject, Repair.Action.DISMISS, List.of()));
            } else if (!all.isEmpty()) {
                repairs.add(tried(reject, edits));
            }
        } catch (BadDataException e) {
            all.forEach(edit -> refuse(
                    edit, reject.row().member() + ", line " + reject.row().line() + ": " + e.reason()));
        }
    }

    private static boolean isUntouched(EditedExport.Edit edit, String exported) {
        return !edit.dismisses() && SpreadsheetText.mayBeUntouched(edit.cell(), exported);
    }

    /** Throws {@link BadDataException} if the row would still be rejected. */
    private Repair tried(OpenReject reject, Map<OpenReject.Fault, List<EditedExport.Edit>> edits) throws IOException {
        TableRejects table = reject.table();
        boolean newLine = reject.faults().get(0).column() < 0;
        if (newLine) {
            checkTakesLine(reject);
        }
        List<Repair.NewValue> values = new ArrayList<>();
        for (Map.Entry<OpenReject.Fault, List<EditedExport.Edit>> entry : edits.entrySet()) {
            values.addAll(newValues(
                    table,
                    reject.row().member(),
                    entry.getKey().value(),
                    valueOf(entry.getValue(), entry.getKey().text())));
        }
        Repair.Action action = newLine ? Repair.Action.LINE : Repair.Action.VALUES;
        RejectedRow result = RepairedRows.apply(table, reject.row(), repair(reject, action, values));
        if (!result.hasValues()) {
            RejectReason fault = result.reason();
            String message = newLine && hidesValues ? "the new line's value does not fit" : fault.message();
            throw new BadDataException((fault.column().isEmpty() ? "" : "column " + fault.column() + ": ")
                    + message
                    + (!newLine
                                    && edits.values().stream()
                                            .flatMap(List::stream)
                                            .anyMatch(edit -> SpreadsheetText.mayBeRespelled(edit.cell()))
                            ? ". If a spreadsheet has changed what you typed, type it with an apostrophe in front"
                            : ""));
        }
        values.replaceAll(value ->
                RepairedRows.keepable(table, reject.row().member(), value).orElseThrow());
        return repair(reject, action, values);
    }

    private static String valueOf(List<EditedExport.Edit> edits, String exported) {
        EditedExport.Edit edit = edits.get(0);
        if (edits.stream().anyMatch(other -> !other.value().equals(edit.value()))) {
            throw new BadDataException("the export has this id more than once, with different values");
        } else if (SpreadsheetText.isShortenedNumber(edit.cell())) {
            throw new BadDataException(
                    "a spreadsheet seems to have shortened the new number. Type it again with an apostrophe in front");
        } else if (edit.legacyEncoded() && SpreadsheetText.seemsToLackLetters(edit.cell(), exported)) {
            throw new BadDataException(
                    "a spreadsheet seems to have saved letters of the new value as '?'. Save the file as \"CSV UTF-8\"");
        }
        return edit.value();
    }

    private static void checkTakesLine(OpenReject reject) {
        TableRejects table = reject.table();
        if (!table.splitsLines(reject.row().member())) {
            throw new BadDataException(
                    "the row's values were not kept, and a new line cannot be split for this table; it can only be dismissed");
        } else if (table.lacksParent(reject.row())) {
            throw new BadDataException("the row has no parent record, so it can only be dismissed");
        }
    }

    /** What an edited value stands for: one cell, or all those of a new line. */
    private static List<Repair.NewValue> newValues(TableRejects table, String member, Repair.BadValue bad, String text)
            throws IOException {
        Map<String, List<String>> cells = bad.column().isEmpty()
                ? table.split(member, text)
                : Map.of(bad.column(), CellTexts.parse(text, OpenReject.isList(table, table.column(bad.column()))));
        if (cells == null) {
            throw new BadDataException(
                    "the new line is not one whole row of table " + table.plan().name()
                            + (table.plan().draft().rawLines()
                                    ? ": it must be JSON on one line, with only values that the table's columns take"
                                    : ", laid out as in its file"));
        }
        return cells.entrySet().stream()
                .map(cell -> new Repair.NewValue(cell.getKey(), cell.getValue(), null))
                .toList();
    }

    private Repair repair(OpenReject reject, Repair.Action action, List<Repair.NewValue> values) {
        return new Repair(
                receipt.version(),
                receipt.content() == null ? null : receipt.content().hash(),
                reject.table().plan().name(),
                reject.row().member(),
                reject.row().line(),
                action,
                reject.faults().stream().map(OpenReject.Fault::value).toList(),
                RowHashes.of(reject.table(), reject.row()),
                List.copyOf(values),
                by,
                at,
                Repair.State.NOT_APPLIED);
    }

    /** Takes an edit of a row that already has a repair. */
    void addRepeated(EditedExport.Edit edit, TableRejects table, Repair repair, Repair.BadValue bad)
            throws IOException {
        boolean list = OpenReject.isList(table, table.column(bad.column()));
        boolean dismissed = repair.action() == Repair.Action.DISMISS;
        if (isUntouched(edit, CellTexts.format(bad.value(), list))) {
            unedited++;
        } else if (edit.dismisses() ? dismissed : !dismissed && isSame(edit, table, repair, bad)) {
            repeated++;
        } else {
            refuse(
                    edit,
                    repair.member() + ", line " + repair.line() + ": " + repair.by() + " has already "
                            + (dismissed ? "dismissed" : "repaired") + " the row in another way, at " + repair.at());
        }
    }

    private static boolean isSame(EditedExport.Edit edit, TableRejects table, Repair repair, Repair.BadValue bad)
            throws IOException {
        try {
            return newValues(table, repair.member(), bad, edit.value()).stream()
                    .allMatch(value -> RepairedRows.keepable(table, repair.member(), value)
                            .filter(repair.values()::contains)
                            .isPresent());
        } catch (BadDataException e) {
            return false;
        }
    }
}
