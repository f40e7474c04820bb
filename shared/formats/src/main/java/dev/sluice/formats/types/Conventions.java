package dev.sluice.formats.types;

import java.util.HashSet;
import java.util.Set;

/**
 * What a file's columns show beyond doubt about its writer, which settles the columns that could be read two ways.
 * Where the columns disagree, nothing is settled.
 */
public record Conventions(Set<Habit> habits) {
    public static final Conventions NONE = of();
    public static final Conventions SEMICOLONS = of(Habit.CONTINENTAL);

    public enum Habit {
        DECIMAL_POINT,
        DECIMAL_COMMA,
        SPACES_IN_AMOUNTS,
        /** Semicolons between fields or points in dates, which mostly go with decimal commas. */
        CONTINENTAL,
        DAY_FIRST,
        MONTH_FIRST
    }

    public static Conventions of(Habit... habits) {
        return new Conventions(Set.of(habits));
    }

    public Conventions and(Conventions other) {
        Set<Habit> all = new HashSet<>(habits);
        all.addAll(other.habits);
        return new Conventions(all);
    }

    public Conventions and(Habit habit, boolean shown) {
        return shown ? and(of(habit)) : this;
    }

    boolean has(Habit habit) {
        return habits.contains(habit);
    }

    public boolean provesPoint() {
        return has(Habit.DECIMAL_POINT) && !has(Habit.DECIMAL_COMMA);
    }

    public boolean provesComma() {
        return has(Habit.DECIMAL_COMMA) && !has(Habit.DECIMAL_POINT);
    }
}
