package io.tablero.storage;

import com.azure.core.util.Context;
import com.azure.data.tables.TableClient;
import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableEntityUpdateMode;
import com.azure.data.tables.models.TableTransactionAction;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * One table, or one for each workspace. Every request backs off while storage is busy, and a
 * repeated write counts once.
 */
public final class Table {

  /** Azure's limit for one page. */
  public static final int MAX_PAGE = 1000;

  private static final int MAX_LOST_UPDATES = 40;

  private final WorkspaceClients<TableClient> clients;
  private final CircuitBreaker breaker;
  private final Backoff backoff;

  Table(WorkspaceClients<TableClient> clients, CircuitBreaker breaker, Backoff backoff) {
    this.clients = clients;
    this.breaker = breaker;
    this.backoff = backoff;
  }

  /** Whose rows this thread gets. For a table that all share, it is the default workspace. */
  public Workspace workspace() {
    return clients.current();
  }

  /** The workspaces that may have this table, besides the default one. */
  public List<Workspaces.Entry> workspaces() {
    return clients.others();
  }

  /** The same table for background work, which waits out throttling and restarts. */
  public Table patient() {
    return withBackoff(Backoff.PATIENT);
  }

  /** The same table with another deadline than {@link Backoff#PROMPT}'s. */
  public Table withBackoff(Backoff other) {
    return new Table(clients, breaker, other);
  }

  /** One point read. */
  public Optional<Row> find(String partition, String key) {
    return find(Row.of(partition, key));
  }

  /** One point read, of the row that has these keys. */
  public Optional<Row> find(Row keys) {
    try {
      TableEntity entity =
          call(workspace(), client -> client.getEntity(keys.partition(), keys.key()));
      return Optional.of(Row.read(entity, false));
    } catch (RuntimeException failure) {
      if (Outcome.of(failure) == Outcome.MISSING) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  /** The first rows in key order. Fewer than the limit means that there are no more. */
  public List<Row> first(Filter filter, int limit, String... select) {
    return scan(filter, Math.min(limit, MAX_PAGE), select).limit(limit).toList();
  }

  /** Every row in key order, fetched a page at a time as the stream is consumed. */
  public Stream<Row> scan(Filter filter) {
    return scan(filter, MAX_PAGE);
  }

  /**
   * Like {@link #scan(Filter)}, for a caller who may stop early.
   *
   * @param select the only properties wanted; none means all. Such rows cannot be written back
   */
  public Stream<Row> scan(Filter filter, int pageSize, String... select) {
    var query = new ListEntitiesOptions().setFilter(filter.toString()).setTop(pageSize);
    if (select.length > 0) {
      query.setSelect(
          Stream.concat(Stream.of("PartitionKey", "RowKey", "Format"), Stream.of(select))
              .distinct()
              .toList());
    }
    var rows = new QueryPages(this, query);
    return StreamSupport.stream(
        Spliterators.spliteratorUnknownSize(rows, Spliterator.ORDERED), false);
  }

  /**
   * Reads the row that has these keys, and commits what the change makes of it on condition of its
   * ETag. If another writer was first, the change runs again on what that one wrote.
   */
  public void update(Row keys, Consumer<RowUpdate> change) {
    updateAndGet(
        keys,
        update -> {
          change.accept(update);
          return true;
        });
  }

  /** Like {@link #update}, and returns what the change returned in the attempt that counted. */
  public <R> R updateAndGet(Row keys, Function<RowUpdate, R> change) {
    try (var turn = new RowTurn(clients, workspace(), keys)) {
      for (int lost = 0; lost < MAX_LOST_UPDATES; turn.afterLosing(lost++)) {
        var update = new RowUpdate(keys, find(keys).orElse(null));
        R result = change.apply(update);
        if (commit(update.writes())) {
          return result;
        }
      }
    }
    throw new UnavailableException(keys.key() + " is being changed by too many requests at once.");
  }

  /** See {@link #commit(List)}. */
  public boolean commit(Write... writes) {
    return commit(List.of(writes));
  }

  /**
   * Applies all the writes or none. They share a partition; see {@link Write#batches}.
   *
   * <p>An attempt that timed out may have landed, and then its repeat meets a conflict. So every
   * row is stamped with an id of this call, by which the repeat recognises its own work. That holds
   * while one of the rows is left as written, so a transaction that must count exactly once should
   * insert a row that nobody changes.
   *
   * @return false if a condition did not hold, and nothing was written
   */
  public boolean commit(List<Write> writes) {
    if (writes.isEmpty()) {
      return true;
    }
    Write.requireOneTransaction(writes);
    String writeId = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    List<TableTransactionAction> actions =
        writes.stream().map(write -> write.toAction(writeId)).toList();
    var attempts = new AtomicInteger();
    Workspace workspace = workspace();
    try {
      return call(
          workspace,
          client -> {
            clients.beforeWrite(workspace, backoff);
            attempts.incrementAndGet();
            send(client, actions);
            return true;
          });
    } catch (RuntimeException failure) {
      Outcome outcome = Outcome.of(failure);
      if (outcome == Outcome.CONFLICT || outcome == Outcome.MISSING) {
        return attempts.get() > 1 && landed(writes, writeId);
      }
      throw failure;
    } finally {
      writes.forEach(Write::tellListener);
    }
  }

  /** Writes rows of any partitions over whatever is stored, in as few transactions as fit. */
  public void upsertAll(List<Row> rows) {
    Write.batches(rows.stream().map(Write::upsert).toList(), 0).forEach(this::commit);
  }

  /** Deletes the rows with these keys, whatever they hold and whether or not they exist. */
  public void deleteAll(List<Row> rows) {
    Parallel.forEach(
        Write.batches(rows.stream().map(Write::deleteAnyVersion).toList(), 0),
        batch -> {
          // One missing row fails a transaction, while a lone delete does not mind.
          if (!commit(batch)) {
            batch.forEach(this::commit);
          }
        });
  }

  /** Deletes every row that the filter matches. */
  public void deleteAll(Filter filter) {
    List<Row> rows;
    do {
      rows = scan(filter, MAX_PAGE, "Format").limit(MAX_PAGE).toList();
      deleteAll(rows);
    } while (rows.size() == MAX_PAGE);
  }

  /** The default workspace's table is made at the start, and another's when it is first missed. */
  <T> T call(Workspace workspace, Function<TableClient, T> request) {
    TableClient client = clients.of(workspace);
    Supplier<T> guarded = () -> breaker.call(() -> request.apply(client));
    try {
      return backoff.call(guarded);
    } catch (RuntimeException failure) {
      if (workspace.equals(Workspace.DEFAULT) || Outcome.of(failure) != Outcome.NO_TABLE) {
        throw failure;
      }
      clients.create(workspace, backoff);
      return backoff.call(guarded);
    }
  }

  private static void send(TableClient client, List<TableTransactionAction> actions) {
    if (actions.size() > 1) {
      client.submitTransaction(actions);
      return;
    }
    // A lone operation costs far less without the multipart envelope of a transaction.
    TableTransactionAction only = actions.get(0);
    TableEntity entity = only.getEntity();
    switch (only.getActionType()) {
      case CREATE -> client.createEntity(entity);
      case DELETE ->
          client.deleteEntityWithResponse(entity, only.getIfUnchanged(), null, Context.NONE);
      case UPDATE_REPLACE ->
          client.updateEntityWithResponse(
              entity, TableEntityUpdateMode.REPLACE, true, null, Context.NONE);
      default ->
          client.upsertEntityWithResponse(
              entity, TableEntityUpdateMode.REPLACE, null, Context.NONE);
    }
  }

  private boolean landed(List<Write> writes, String writeId) {
    if (writes.stream().allMatch(Write::deletes)) {
      return writes.stream().allMatch(write -> stored(write).isEmpty());
    }
    return writes.stream()
        .filter(write -> !write.deletes())
        .anyMatch(write -> stored(write).filter(row -> row.wasWrittenBy(writeId)).isPresent());
  }

  private Optional<Row> stored(Write write) {
    return find(write.row());
  }
}
