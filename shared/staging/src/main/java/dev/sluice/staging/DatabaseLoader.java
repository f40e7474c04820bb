package dev.sluice.staging;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.LoadSpec;
import dev.sluice.engine.EngineSpi;
import dev.sluice.engine.FeedRef;
import dev.sluice.engine.Lake;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.feeds.FeedListing;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.staging.database.Database;
import dev.sluice.staging.database.DatabaseSchema;
import dev.sluice.staging.database.LoadException;
import dev.sluice.staging.replica.Replicator;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Brings a database's tables level with a feed's tables in the lake. A {@link BadFeedException} means that the call, the feed
 * or the database must change. After an {@link IOException} the same call may succeed, and goes on where this one stopped. No
 * message holds a password.
 */
public final class DatabaseLoader {
    private final Lake lake;
    private final Failures failures;

    public DatabaseLoader(Environment environment) throws IOException {
        lake = EngineSpi.lake(environment.store(environment.lake()));
        failures = new Failures(new Logins(environment), environment.showsData());
    }

    /** A source that cannot be loaded stops no other and throws nothing here, so check the report. */
    public LoadReport load(FeedRef feed, LoadTarget target) throws IOException {
        Feed found = EngineSpi.feed(lake, feed);
        LoadSpec settings = overridden(Objects.requireNonNullElse(found.spec().load(), LoadSpec.NONE), target);
        Replicator.check(EngineSpi.store(lake), found.name(), settings);
        try (Database database = Database.open(target.url(), failures.logins().of(target.url(), target.secret()))) {
            DatabaseSchema schema = DatabaseSchema.open(database, Objects.requireNonNullElse(settings.schema(), ""));
            Replicator.Result result = new Replicator(schema, settings, EngineSpi.showsHiddenValues(lake, feed))
                    .run(EngineSpi.store(lake), found.name());
            return new LoadReport(
                    found.name(),
                    result.loaded(),
                    result.removed(),
                    result.unchanged(),
                    result.rows(),
                    result.changes(),
                    result.failures().entrySet().stream()
                            .map(failed ->
                                    new LoadReport.FailedSource(failed.getKey(), failures.describe(failed.getValue())))
                            .toList());
        } catch (LoadException e) {
            throw new BadFeedException(failures.describe(e));
        } catch (SQLException e) {
            throw new IOException("cannot load feed " + found.name() + ": " + failures.describe(e));
        }
    }

    /** Loads the lake's feed that has this name, or a folder of this name, where its {@code load} settings say. Empty if it has none. */
    public Optional<LoadReport> loadIfAsked(String name, MetadataSettings metadata) throws IOException {
        FeedListing feeds = EngineSpi.feeds(lake).list();
        String feed = feeds.names().stream()
                .filter(written -> Keyspace.safe(written).equalsIgnoreCase(name))
                .findFirst()
                .orElse(name);
        Optional<LoadSpec> asked = feeds.find(feed).map(found -> found.spec().load());
        if (asked.isEmpty()) {
            return Optional.empty();
        }
        String connection = asked.get().connection();
        LoadTarget target = connection == null
                ? new LoadTarget(metadata.url(), metadata.secret())
                : connection(connection, metadata);
        return Optional.of(load(FeedRef.named(feed), target));
    }

    private LoadTarget connection(String name, MetadataSettings settings) throws IOException {
        try (Metadata metadata = new Metadata(settings, failures.logins())) {
            return metadata.connections().stream()
                    .filter(row -> row.name().equalsIgnoreCase(name))
                    .findFirst()
                    .map(row -> new LoadTarget(row.url(), row.secret()))
                    .orElseThrow(() -> new BadFeedException(
                            "the connection that the feed's 'load' names is not in the staging metadata"));
        } catch (SQLException e) {
            throw new IOException("cannot read the metadata: " + failures.describe(e));
        }
    }

    private static LoadSpec overridden(LoadSpec feed, LoadTarget target) {
        Map<String, String> tables = new HashMap<>(feed.tables());
        tables.putAll(target.tables());
        try {
            return new LoadSpec(
                    null,
                    target.schema().isEmpty() ? feed.schema() : target.schema(),
                    tables,
                    feed.adopt() || target.adopt());
        } catch (IllegalArgumentException e) {
            throw new BadFeedException(String.valueOf(e.getMessage()));
        }
    }
}
