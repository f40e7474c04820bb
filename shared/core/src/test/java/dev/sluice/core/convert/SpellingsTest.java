package dev.sluice.core.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.engine.fault.BadFeedException;
import java.io.IOException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type: int                                              | ` 42 `                  | 42
            type: int                                              | +007                    | 7
            type: int                                              | -2147483648             | -2147483648
            type: int                                              | 2147483648              | !overflow
            type: int                                              | 2.6                     | !conversion
            type: int                                              | 2.00                    | 2
            type: int                                              | 1.2e3                   | 1200
            type: int                                              | 1e999                   | !overflow
            type: int                                              | `   `                   | NULL
            type: int                                              | -                       | !conversion
            type: int                                              | 1,234                   | !conversion
            type: int, parse: fast                                 | 1e3                     | !conversion
            type: int, parse: xsd                                  | 1.0                     | !conversion
            type: long                                             | -9223372036854775808    | -9223372036854775808
            type: long                                             | 9223372036854775807     | 9223372036854775807
            type: long                                             | 9223372036854775808     | !overflow
            type: long, exact: true                                | 007                     | !conversion
            type: long, exact: true                                | -07                     | !conversion
            type: long, exact: true                                | +5                      | !conversion
            type: long, exact: true                                | 1e5                     | !conversion
            type: long, exact: true                                | 0                       | 0
            type: 'decimal(9,2)', exact: true                      | 01.5                    | !conversion
            type: 'decimal(9,2)', exact: true                      | 0.5                     | 0.50
            type: 'decimal(9,2)'                                   | 1.005                   | !truncation
            type: 'decimal(9,2)'                                   | 1.500                   | 1.50
            type: 'decimal(9,2)'                                   | 1e-9999                 | !truncation
            type: 'decimal(2,2)'                                   | 0e9                     | 0.00
            type: 'decimal(9,2)'                                   | 10000000                | !overflow
            type: 'decimal(9,2)', parse: xsd                       | 8,25                    | !conversion
            type: 'decimal(9,2)', parse: xsd                       | +.5                     | 0.50
            type: 'decimal(9,2)', parse: xsd                       | 5.                      | 5.00
            type: 'decimal(9,2)', parse: xsd                       | 1e2                     | !conversion
            type: 'decimal(9,2)', decimalMark: ','                 | 8,25                    | 8.25
            type: 'decimal(9,2)', decimalMark: ','                 | 8.25                    | !conversion
            type: 'decimal(9,2)', locale: de-DE                    | -1.234,5                | -1234.50
            type: 'decimal(9,2)', locale: de-DE                    | 1.234,50 €              | 1234.50
            type: 'decimal(9,2)', locale: de-DE                    | 12,50- EUR              | -12.50
            type: 'decimal(9,2)', locale: de-DE                    | 1.5                     | !conversion
            type: 'decimal(9,2)', locale: de-DE                    | 0.500                   | !conversion
            type: 'decimal(9,2)', locale: de-DE, parse: fast       | 1.5                     | 1.50
            type: 'decimal(9,2)', locale: en-US                    | 8,25                    | !conversion
            type: 'decimal(9,2)', locale: en-US                    | ($1,234.50)             | -1234.50
            type: 'decimal(9,2)', locale: en-US                    | -$5                     | -5.00
            type: 'decimal(9,2)', locale: en-US                    | -5-                     | !conversion
            type: 'decimal(9,2)', locale: en-US                    | 5.00 USD                | 5.00
            type: 'decimal(9,2)', locale: en-US                    | €5.00                   | !conversion
            type: 'decimal(9,2)', locale: de-DE                    | 5,00 $                  | !conversion
            type: long, locale: ja-JP                              | ¥500                    | 500
            type: 'decimal(9,2)', locale: en-US, currency: €       | €5.00                   | 5.00
            type: 'decimal(9,2)', locale: en-US, currency: €       | $5.00                   | !conversion
            type: 'decimal(9,2)', currency: zł                     | -5.00 zł                | -5.00
            type: 'decimal(9,2)', parse: locale, exact: true       | $5.00                   | !conversion
            type: 'decimal(9,2)', parse: locale, exact: true       | +5.00                   | !conversion
            type: long, exact: true, plusSign: true                | +5                      | 5
            type: 'decimal(9,2)', locale: en-US                    | $                       | !conversion
            type: 'decimal(9,2)', locale: en-IN                    | ₹12,34,567.5            | 1234567.50
            type: 'decimal(9,2)', locale: fr-FR                    | 1\u202F234\u00A0567,5   | 1234567.50
            type: 'decimal(9,2)', locale: de-CH                    | 1'234.5                 | 1234.50
            type: 'decimal(9,2)', locale: sv-SE                    | \u22121 234,5           | -1234.50
            type: 'decimal(9,2)', impliedDecimals: 2               | 0001234                 | 12.34
            type: 'decimal(9,2)', impliedDecimals: 2               | 12.3                    | 12.30
            type: long, impliedDecimals: -3                        | 12                      | 12000
            type: 'decimal(4,1)', storage: overpunch, impliedDecimals: 1 | 004{              | 4.0
            type: 'decimal(4,1)', storage: zoned, impliedDecimals: 1 | 012J                  | -12.1
            type: 'decimal(4,1)', storage: zoned, impliedDecimals: 1 | 012?                  | !conversion
            type: int, storage: overpunch                          | 1J2                     | !conversion
            type: int, storage: overpunch                          | 120-                    | -120
            type: double, parse: xsd                               | -INF                    | -Infinity
            type: double, parse: xsd                               | NaN                     | NaN
            type: double                                           | -0                      | -0.0
            type: double                                           | 1e400                   | !overflow
            type: double                                           | 1e-400                  | !overflow
            type: double                                           | 0x1p3                   | !conversion
            type: double                                           | 1d                      | !conversion
            type: double, exact: true                              | 89440000000000000017    | !conversion
            type: double, exact: true                              | 0.30000000000000004     | 0.30000000000000004
            type: float                                            | 1e39                    | !overflow
            type: boolean                                          | FALSE                   | false
            type: boolean                                          | True                    | true
            type: boolean                                          | 1                       | true
            type: boolean                                          | yes                     | !conversion
            type: boolean, exact: true                             | 1                       | !conversion
            type: boolean, trueWords: [sí], falseWords: [no]       | SÍ                      | true
            type: boolean, trueWords: [sí], falseWords: [no]       | true                    | !conversion
            type: boolean, falseWords: [1], trueWords: [0]         | 1                       | false
            type: date                                             | 20250304                | 2025-03-04
            type: date                                             | 2025-02-30              | !conversion
            type: date                                             | 2025-03                 | !conversion
            type: date                                             | 03/04/2025              | !conversion
            type: date                                             | 2025-03-04 00:00:00.000 | 2025-03-04
            type: date                                             | 2025-03-04 00:00:01     | !truncation
            type: date, parse: fast                                | 2025-03                 | 2025-03-01
            type: date, parse: fast                                | 2025                    | 2025-01-01
            type: date, parse: xsd                                 | -0044-03-15             | -0044-03-15
            type: date, parse: xsd                                 | 12025-03-15             | +12025-03-15
            type: date, parse: xsd                                 | 2025-03-04+02:00        | !truncation
            type: date, format: dd.MM.yyyy                         | 4.3.2025                | 2025-03-04
            type: date, format: dd.MM.yyyy                         | 31.04.2025              | !conversion
            type: date, format: dd.MM.yyyy                         | 04.03.25                | !conversion
            type: date, format: dd.MM.yyyy                         | 2025-03-04              | !conversion
            type: date, format: [dd.MM.yyyy, iso]                  | 2025-03-04              | 2025-03-04
            type: date, format: MMddyy                             | 030449                  | 2049-03-04
            type: date, format: MMddyy, lastYear: 2048             | 030449                  | !conversion
            type: date, format: 'EEE d.M.yy', lastYear: 2048       | Thu 4.3.49              | !conversion
            type: date, format: MMddyy                             | 030450                  | 1950-03-04
            type: date, format: MMddyy, firstYear: 1930            | 030449                  | 1949-03-04
            type: date, format: Mddyyyy                            | 3042025                 | 2025-03-04
            type: date, format: dd-MMM-yy                          | 12-DEC-19               | 2019-12-12
            type: date, format: yyyyDDD                            | 2024366                 | 2024-12-31
            type: date, format: 'EEE, d MMM yyyy'                  | Mon, 4 Mar 2025         | !conversion
            type: date, locale: en-GB                              | 03/04/2025              | 2025-04-03
            type: date, locale: en-US                              | 03/04/2025              | 2025-03-04
            type: date, locale: en-US                              | 13/04/2025              | !conversion
            type: date, locale: de-DE                              | 4. März 2025            | 2025-03-04
            type: date, locale: de-DE                              | 2025-03-04              | 2025-03-04
            type: date, locale: fr-FR                              | 4 févr. 2025            | 2025-02-04
            type: date, locale: es-ES                              | 4 de marzo de 2025      | 2025-03-04
            type: date, locale: ja-JP                              | 2025年3月4日             | 2025-03-04
            type: time                                             | 9:05 PM                 | 21:05:00
            type: time                                             | 10:00:00.500            | 10:00:00.5
            type: time                                             | 10:00:00+02:00          | 10:00:00+02:00
            type: time                                             | 24:00                   | 24:00:00
            type: time                                             | 24:00+02:00             | 24:00:00+02:00
            type: time, parse: xsd                                 | 24:00:00                | 24:00:00
            type: time, parse: xsd                                 | 24:00:00.000Z           | 24:00:00.000Z
            type: time                                             | 24:00:01                | !conversion
            type: time                                             | 1230                    | !conversion
            type: time, parse: fast                                | 1230                    | 12:30:00
            type: time, parse: fast                                | 12.750                  | 12:45:00
            type: time, parse: fast                                | 24                      | 00:00:00
            type: time, parse: fast                                | 23:59:60                | 00:00:00
            type: time, parse: fast                                | 25                      | !conversion
            type: time, parse: xsd                                 | 11:30:00.0Z             | 11:30:00.0Z
            type: time, format: HHmm                               | 0730                    | 07:30:00
            type: timestamp                                        | 2025-12-31T24:00:00     | 2026-01-01T00:00
            type: timestamp                                        | 2025-03-04              | 2025-03-04T00:00
            type: timestamp                                        | 2025-03-04 10:11:12:123 | 2025-03-04T10:11:12.123
            type: timestamp                                        | 2025-03-04T10:11:12.1234567 | !truncation
            type: timestamp                                        | 2025-03-04T10:11:12Z    | !truncation
            type: timestamp, onTruncation: ignore                  | 2025-03-04T10:11:12+02  | 2025-03-04T10:11:12
            type: timestamp, parse: fast                           | 20250304T1011,5         | 2025-03-04T10:11:30
            type: timestamp, format: dd.MM.yyyy                    | 04.03.2025 10:11        | 2025-03-04T10:11
            type: timestamp, locale: en-US                         | 3/4/2025 12:05:00 AM    | 2025-03-04T00:05
            type: instant                                          | 20250304T101112Z        | 2025-03-04T10:11:12Z
            type: instant                                          | 2025-03-04 10:11:12 +02:00 | 2025-03-04T08:11:12Z
            type: instant                                          | 2025-03-04 10:11:12 UTC | 2025-03-04T10:11:12Z
            type: instant                                          | 2025-02-30T09:00:00Z    | !conversion
            type: instant                                          | 2025-07-01T00:30:00     | 2025-07-01T00:30:00Z
            type: instant, exact: true                             | 2025-07-01T00:30:00     | !conversion
            type: instant, timeZone: Europe/Warsaw                 | 2025-07-01T00:30:00     | 2025-06-30T22:30:00Z
            type: instant, timeZone: Europe/Warsaw                 | 2025-07-01T00:30:00-05:00 | 2025-07-01T05:30:00Z
            type: instant, timeZone: Europe/Warsaw                 | 2025-03-30T02:30:00     | !conversion
            type: instant, timeZone: Europe/Warsaw                 | 2025-10-26T02:30:00     | 2025-10-26T00:30:00Z
            type: instant, timeZone: '+05:30'                      | 2025-07-01T06:00:00     | 2025-07-01T00:30:00Z
            type: instant, format: 'EEE, d MMM yyyy HH:mm:ss z'    | Tue, 4 Mar 2025 10:00:00 GMT | 2025-03-04T10:00:00Z
            type: instant, format: 'yyyy-MM-dd HH:mm z'            | 2025-07-04 10:00 CST    | !conversion
            type: instant, format: 'yyyy-MM-dd HH:mm VV'           | 2025-07-04 10:00 Europe/Paris | 2025-07-04T08:00:00Z
            type: bytes, storage: base64                           | AQ ID                   | 010203
            type: bytes, storage: base64                           | AQ=                     | !conversion
            type: bytes, storage: hex                              | 0xFF0a                  | ff0a
            type: bytes, storage: hex                              | F                       | !conversion
            type: string                                           | ` a `                   | ` a `
            type: string, trim: true                               | ` à\u00A0 `             | à
            type: string, nullWords: [NA]                          | NA                      | NULL
            type: string, nullWords: [NA]                          | Na                      | Na
            type: int, nullWords: [-9999]                          | ` -9999`                | NULL
            """)
    void readsAValue(String settings, String text, String expected) throws IOException {
        assertThat(new OneColumn(settings).convert(text)).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type: 'decimal(7,2)', storage: packed, impliedDecimals: 2 | 1234567d           | -12345.67
            type: int, storage: packed                                | 020c               | 20
            type: int, storage: packed                                | 20202f             | 20202
            type: int, storage: packed                                | 1a3c               | !conversion
            type: int, storage: packed                                | 1234               | !conversion
            type: int, storage: packed                                | 404040             | NULL
            type: 'decimal(4,2)', storage: packed, impliedDecimals: 2 | 09999d             | -99.99
            type: 'decimal(4,2)', storage: packed, impliedDecimals: 2 | 10000d             | !overflow
            type: 'decimal(6,3)', storage: packed, impliedDecimals: 1 | 123b               | -12.300
            type: long, storage: packed                               | 999999999999999d   | -999999999999999
            type: int, storage: binary                                | 80000000           | -2147483648
            type: int, storage: unsigned-binary                       | 80000000           | !overflow
            type: int, storage: zoned                                 | 31f233             | !conversion
            type: int, storage: zoned                                 | f1f2d3             | -123
            type: int, storage: zoned                                 | d1f2f3             | -123
            type: int, storage: zoned                                 | 4060f1f2           | -12
            type: int, storage: zoned                                 | d1f2d3             | !conversion
            type: int, storage: zoned                                 | 4040               | NULL
            type: 'decimal(4,2)', storage: zoned                      | f14bf2d5           | -1.25
            type: int, storage: binary                                | 2020               | 8224
            type: int, storage: binary                                | fffe               | -2
            type: int, storage: unsigned-binary                       | fffe               | 65534
            type: long, storage: binary                               | 8000000000000000   | -9223372036854775808
            type: long, storage: unsigned-binary                      | 8000000000000000   | !overflow
            type: 'decimal(38,0)', storage: binary                    | ff0000000000000000 | -18446744073709551616
            type: float, storage: ieee-float                          | c2ed4000           | -118.625
            type: double, storage: ibm-float                          | c276a000           | -118.625
            type: double, storage: ibm-float                          | 4110000000000000   | 1.0
            type: double, storage: ieee-float                         | 0102               | !conversion
            type: date, storage: packed                               | 020250304c         | 2025-03-04
            type: date, storage: packed, format: yyMMdd               | 0050304c           | 2005-03-04
            type: date, storage: packed                               | 020251304c         | !conversion
            """)
    void readsAStoredValue(String settings, String hex, String expected) throws IOException {
        assertThat(new OneColumn(settings).convertHex(hex)).containsExactly(expected);
    }

    @Test
    void everyLanguageReadsItsOwnDates() throws IOException {
        LocalDate day = LocalDate.of(2025, 3, 4);
        for (Locale locale : Locale.getAvailableLocales()) {
            if (locale.toLanguageTag().matches("[a-z]{2}")) {
                String text = DateTimeFormatter.ofLocalizedDate(FormatStyle.SHORT)
                        .withLocale(locale)
                        .format(day);
                assertThat(new OneColumn("type: date, locale: '" + locale.toLanguageTag() + "'").convert(text))
                        .as("%s in %s", text, locale)
                        .containsExactly(day.toString());
            }
        }
    }

    @Test
    void showsBadBinaryInHexadecimal() throws IOException {
        OneColumn column = new OneColumn("type: int, storage: packed");
        column.convertHex("1a3c");
        assertThat(column.messages()).containsExactly("'0x1A3C' is not a packed decimal");
    }

    @Test
    void nullsCanBecomeZerosButBadValuesCannot() throws IOException {
        String feed = "retainNulls: false\nnullWords: [NA]\nonError: ignore";
        assertThat(new OneColumn(feed, "type: int").convert(null, " ", "NA", "x", "4"))
                .containsExactly("0", "0", "0", "NULL", "4");
        assertThat(new OneColumn(feed, "type: string").convert(null, "NA", "x")).containsExactly("", "", "x");
        assertThat(new OneColumn(feed, "type: 'decimal(30,1)'").convert(null, "1"))
                .containsExactly("0.0", "1.0");
        assertThat(new OneColumn(feed, "type: boolean").convert(null, "1")).containsExactly("false", "true");
        assertThat(new OneColumn(feed, "type: date").convert(null, "2025-03-04"))
                .containsExactly("NULL", "2025-03-04");
    }

    @Test
    void aFeedsSettingsReachOnlyTheColumnsThatTheySuit() throws IOException {
        String feed = "format: dd.MM.yyyy\nlocale: de-DE";
        assertThat(new OneColumn(feed, "type: time").convert("10:11:12")).containsExactly("10:11:12");
        assertThat(new OneColumn(feed, "type: double, decimalMark: '.'").convert("1.500"))
                .containsExactly("1.5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            timeZone: Berlin         | type: int                            | line 2 | like Europe/Berlin
            locale: german           | type: int                            | line 2 | like de-DE
            format: DD.MM.YYYY       | type: date                           | line 2 | yyyy
            trim: true               | type: date, format: dd.mm.yyyy       | line 4 | mm is the minute
            trim: true               | type: time, format: 'hh:mm'          | line 4 | HH
            trim: true               | type: date, format: yyyy-MM-ddTHH    | line 4 | T
            trim: true               | type: date, format: 'HH:mm'          | line 4 | does not give a date
            trim: true               | type: string, storage: packed        | line 4 | needs a 'type'
            trim: true               | type: int, decimalMark: ';'          | line 4 | decimalMark
            """)
    void refusesASettingWithItsLine(String feed, String column, String line, String advice) {
        assertThatThrownBy(() -> new OneColumn(feed, column))
                .isInstanceOf(BadFeedException.class)
                .hasMessageContainingAll("feed.yaml, " + line, advice);
    }
}
