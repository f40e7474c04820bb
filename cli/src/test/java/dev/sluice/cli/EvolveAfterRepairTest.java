package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code evolve} foresees for a source with repairs is what the rebuild then does. */
class EvolveAfterRepairTest {
    private static final String COLUMNS = "columns: [{name: id, type: int}, {name: n, type: int}]\n";

    @TempDir
    private Path folder;

    @Test
    void anEqualValueOnTheLineOfARepairStillCounts() throws IOException {
        RepairLake lake = RepairLake.of(folder, "evolve: none\n");
        lake.deliver("a.json", "[{\"id\": 1, \"n\": 1}, {\"id\": 2, \"n\": 2}]").exits(0);
        lake.deliver("b.json", "[{\"id\": 3, \"n\": 4.5, \"tax\": 1}, {\"id\": 4, \"n\": 4.5}, {\"id\": 5}]")
                .exits(3);
        lake.repair("=", "dismiss").exits(0);

        assertThat(lake.command("evolve", "--apply").exits(0).out()).contains("1 reject, such as '4.5'");
        assertThat(lake.rows("select id, n, tax from f where id > 2 order by id"))
                .containsExactly("3|4.5|1", "5|NULL|NULL");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRepairThatTheFeedRefusesIsNotTakenInByAWiderType(boolean gone) throws IOException {
        RepairLake lake = RepairLake.of(folder, COLUMNS);
        lake.deliver("a.csv", "id,n\n1,1\n2,4.5\n3,1\n").exits(3);
        lake.repair("400").exits(0);
        lake.feed(COLUMNS.replace("int}]", "int, max: 100}]"));
        lake.command("replay").exits(3);
        if (gone) {
            lake.delete("a.csv");
        }

        assertThat(lake.command("evolve").exits(0).out())
                .contains("Not taken in", "1 reject with the code repair")
                .doesNotContain("decimal");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dismiss", "4"})
    void aNewColumnSuitsCorrectedRowsButNotDismissedOnes(String repair) throws IOException {
        RepairLake lake = RepairLake.of(folder, COLUMNS);
        lake.deliver("a.csv", "id,n,tax\n1,1,1\n2,4.5,none given\n3,1,2\n").exits(3);
        lake.repair(repair).exits(0);

        lake.command("evolve", "--apply").exits(0);
        assertThat(lake.rows("select distinct typeof(n), typeof(tax) from f"))
                .containsExactly(repair.equals("dismiss") ? "INTEGER|BIGINT" : "INTEGER|VARCHAR");
        assertThat(lake.open()).isEmpty();
    }

    @Test
    void aDismissedItemOfAMainframeRecordIsLeftOut() throws IOException {
        RepairLake lake = RepairLake.of(folder, """
                fixed: {unit: bytes}
                records:
                  - {table: r, columns: [{name: id, width: 1}]}
                  - {table: item, parent: r, occurs: {start: 2, times: 3}, width: 3, columns: [{name: n, width: 3, type: int}]}
                """);
        lake.deliver("a.txt", "a1.5  12.5\nb  1  2  3\n").exits(3);
        lake.repair("=", "dismiss").exits(0);

        assertThat(lake.command("evolve").exits(0).out()).contains("1 reject, such as '1.5'");
    }
}
