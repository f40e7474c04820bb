import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.monotonically_increasing_id;

import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Spark's XML reader (the engine inside Glue and Databricks) on one workload, types given:
 * {@code SparkPeer INPUT OUTPUT_FOLDER VARIANT}. If the variant is a copybook, Cobrix reads the input instead.
 * If it is "postings", plain Java that is written for that one layout decodes the records.
 * Prints wall and CPU seconds, session start excluded.
 * Needs spark-sql_2.13 and its dependencies on the class path, and SPARK_LOCAL_IP=127.0.0.1.
 */
public final class SparkPeer {
    private static final String ORDER = "_id long, _status string, placed timestamp,"
            + " customer struct<_id: int, name: string, city: string>,"
            + " line array<struct<_number: int, sku: string, quantity: int, price: decimal(12,2), shipped: date, note: string>>";
    private static final String POST =
            "_Id long, _Type int, _Created timestamp, _Score int, _Owner int, _Title string, _Body string";
    private static final String POSTING =
            "POSTING_ID long, ACCOUNT_NO int, BOOKED int, CURRENCY_CODE string, AMOUNT decimal(13,2),"
                    + " BALANCE decimal(13,2), RATE decimal(7,4), BRANCH string, PAYEE string, NARRATIVE string";
    private static final int POSTING_BYTES = 120;
    private static final Charset EBCDIC = Charset.forName("IBM037");

    private SparkPeer() {}

    public static void main(String[] args) {
        // Spark's tasks must find this class, which the source launcher has compiled in memory.
        Thread.currentThread().setContextClassLoader(SparkPeer.class.getClassLoader());
        SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", "false")
                .getOrCreate();
        spark.sparkContext().setLogLevel("ERROR");
        var system = (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long wall = System.nanoTime();
        long cpu = system.getProcessCpuTime();
        if (args[2].endsWith(".cpy")) {
            cobrix(spark, args[0], args[1], args[2]);
        } else if (args[2].equals("postings")) {
            JavaRDD<byte[]> records =
                    JavaSparkContext.fromSparkContext(spark.sparkContext()).binaryRecords(args[0], POSTING_BYTES);
            write(
                    spark.createDataFrame(records.map(SparkPeer::posting), StructType.fromDDL(POSTING)),
                    args[1] + "/record");
        } else if (args[0].contains("orders")) {
            Dataset<Row> orders = spark.read()
                    .option("rowTag", "order")
                    .schema(ORDER)
                    .xml(args[0])
                    .withColumn("key", monotonically_increasing_id())
                    .cache();
            write(orders.drop("line"), args[1] + "/order");
            write(
                    orders.select(orders.col("key"), explode(orders.col("line")).as("line"))
                            .select("key", "line.*"),
                    args[1] + "/line");
        } else {
            write(spark.read().option("rowTag", "row").schema(POST).xml(args[0]), args[1] + "/row");
        }
        System.out.printf(
                "spark %s wall %.2f cpu %.2f%n",
                args[0].replaceAll(".*/", ""),
                (System.nanoTime() - wall) / 1e9,
                (system.getProcessCpuTime() - cpu) / 1e9);
        spark.stop();
    }

    private static void cobrix(SparkSession spark, String input, String folder, String copybook) {
        DataFrameReader reader = spark.read()
                .format("cobol")
                .option("copybook", "file://" + copybook)
                .option("schema_retention_policy", "collapse_root");
        if (!copybook.endsWith("invoices.cpy")) {
            write(reader.load(input), folder + "/record");
            return;
        }
        Dataset<Row> invoices = reader.option("record_format", "V")
                .option("is_rdw_big_endian", "true")
                .option("is_rdw_part_of_record_length", "true")
                .load(input)
                .withColumn("key", monotonically_increasing_id())
                .cache();
        write(invoices.drop("ITEM"), folder + "/record");
        write(
                invoices.select(
                                invoices.col("key"),
                                explode(invoices.col("ITEM")).as("item"))
                        .select("key", "item.*"),
                folder + "/item");
    }

    /** A record of feeds/postings.cpy. Nothing is validated. */
    private static Row posting(byte[] record) {
        return RowFactory.create(
                packed(record, 0, 6),
                ByteBuffer.wrap(record).getInt(6),
                (int) zoned(record, 10, 18),
                text(record, 18, 21),
                BigDecimal.valueOf(packed(record, 21, 28), 2),
                BigDecimal.valueOf(packed(record, 28, 35), 2),
                BigDecimal.valueOf(zoned(record, 35, 42), 4),
                text(record, 42, 54),
                text(record, 54, 80),
                text(record, 80, 120));
    }

    private static long packed(byte[] record, int from, int to) {
        long value = 0;
        for (int at = from; at < to - 1; at++) {
            value = 100 * value + 10 * (record[at] >> 4 & 0xF) + (record[at] & 0xF);
        }
        value = 10 * value + (record[to - 1] >> 4 & 0xF);
        return (record[to - 1] & 0xF) == 0xD ? -value : value;
    }

    private static long zoned(byte[] record, int from, int to) {
        long value = 0;
        for (int at = from; at < to; at++) {
            value = 10 * value + (record[at] & 0xF);
        }
        return (record[to - 1] & 0xF0) == 0xD0 ? -value : value;
    }

    private static String text(byte[] record, int from, int to) {
        return new String(record, from, to - from, EBCDIC).trim();
    }

    private static void write(Dataset<Row> rows, String folder) {
        rows.write().mode("overwrite").parquet(folder);
    }
}
