package dev.sluice.engine.reader.xml.schema;

import dev.sluice.engine.reader.xml.Shape;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** An element that has a table, with the shapes and columns of all that is folded into it. */
final class SourceTable {
    final Element element;
    /** The first and shortest path to its rows. */
    final String path;

    final Shape shape = new Shape();
    final List<Shape> foldedShapes = new ArrayList<>();
    final List<SourceColumn> columns = new ArrayList<>();
    /** One entry for each place where it occurs in another table, or in itself. */
    final List<SourceTable> parents = new ArrayList<>();

    final Set<SourceTable> children = new LinkedHashSet<>();
    boolean root;
    /** Several paths lead to it. */
    boolean shared;

    private final Survey survey;

    /** What a table needs from the layout around it. */
    interface Survey {
        boolean everyElement();

        /** The child's table, or null if it is folded. */
        @Nullable
        SourceTable tableOf(Content parent, Content.Child child, String parentPath);
    }

    SourceTable(Element element, String path, Survey survey) {
        this.element = element;
        this.path = path;
        this.survey = survey;
    }

    void build() {
        fill(shape, element, "", "", false);
    }

    /** Adds an element's columns. It is {@code uncertain} if nothing else in the row tells whether it was there. */
    private void fill(Shape into, Element from, String name, String at, boolean uncertain) {
        Content content = from.content();
        String prefix = name.isEmpty() ? "" : name + "_";
        String within = at.isEmpty() ? "" : at + "/";
        boolean marked = uncertain && content.text == null && content.emptiable;
        if (marked) {
            mark(name, at, ValueType.FLAG, field -> into.presence = field);
        }
        boolean textFirst = !survey.everyElement();
        if (textFirst) {
            addText(into, from, name, at);
        }
        content.attributes.forEach((attribute, value) -> columns.add(new SourceColumn(
                prefix + attribute.getLocalPart(),
                within + "@" + attribute.getLocalPart(),
                value.type(),
                SourceColumn.Role.ATTRIBUTE,
                (field, mode) -> into.attributes.put(attribute, new Shape.Slot(field, mode, value.fallback())))));
        if (!textFirst) {
            addText(into, from, name.isEmpty() && !content.isSimple() ? "text" : name, at);
        }
        if (content.polymorphic) {
            mark(prefix + "xsi_type", within + "@xsi:type", ValueType.TEXT, field -> into.typeName = field);
        }
        if (from.nillable() && (uncertain || content.text == null) && !survey.everyElement()) {
            mark(prefix + "xsi_nil", within + "@xsi:nil", ValueType.FLAG, field -> into.nil = field);
        }
        into.polymorphic = content.polymorphic;
        into.onlyType = content.onlyType;
        into.anyElement = Content.allowedBy(content.anyElements);
        into.anyAttribute = Content.allowedBy(content.anyAttributes);
        boolean passedOn = uncertain && !marked && !alwaysHasValue(content);
        content.children.forEach((childName, child) -> {
            SourceTable table = survey.tableOf(content, child, at.isEmpty() ? path : path + "/" + at);
            if (table == null) {
                Shape folded = new Shape();
                foldedShapes.add(folded);
                into.children.put(childName, folded);
                String local = childName.getLocalPart();
                fill(folded, child.element(), prefix + local, within + local, child.optional() || passedOn);
            } else {
                into.children.put(childName, table.shape);
                table.parents.add(this);
                children.add(table);
            }
        });
    }

    private static boolean alwaysHasValue(Content content) {
        return content.text != null
                || content.children.values().stream()
                        .anyMatch(child -> !child.optional() && child.element().content().text != null);
    }

    private void addText(Shape into, Element from, String name, String at) {
        ValueType type = from.content().text;
        if (type != null) {
            into.markup = from.content().markup;
            columns.add(new SourceColumn(
                    name.isEmpty() ? from.localName() : name,
                    at.isEmpty() ? "." : at,
                    type,
                    SourceColumn.Role.TEXT,
                    (field, mode) -> {
                        into.text = new Shape.Slot(field, mode, from.fallback());
                        into.repeats |= mode == Shape.Mode.ITEMS;
                    }));
        }
    }

    private void mark(String name, String at, ValueType type, IntConsumer binding) {
        columns.add(new SourceColumn(name, at, type, SourceColumn.Role.MARK, (field, mode) -> binding.accept(field)));
    }
}
