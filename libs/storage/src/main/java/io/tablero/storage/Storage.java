package io.tablero.storage;

import static java.util.Objects.requireNonNull;

import com.azure.core.credential.TokenCredential;
import com.azure.core.http.HttpClient;
import com.azure.core.http.ProxyOptions;
import com.azure.core.http.netty.NettyAsyncHttpClientBuilder;
import com.azure.core.http.policy.FixedDelayOptions;
import com.azure.core.http.policy.RetryOptions;
import com.azure.core.util.Configuration;
import com.azure.core.util.Context;
import com.azure.data.tables.TableServiceClient;
import com.azure.data.tables.TableServiceClientBuilder;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.models.PublicAccessType;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import com.azure.storage.queue.QueueClient;
import com.azure.storage.queue.QueueClientBuilder;
import com.azure.storage.queue.QueueMessageEncoding;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import reactor.netty.resources.ConnectionProvider;

/** One storage account. Each table, container and queue is created when it is first asked for. */
public final class Storage {

  /** A socket that the server has closed fails its next request, and Azurite closes at 5 s. */
  private static final Duration MAX_IDLE = Duration.ofSeconds(3);

  private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(15);
  private static final int MAX_CONNECTIONS = 256;

  private static final Pattern TABLE_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9]{2,62}");
  private static final Pattern OTHER_NAME = Pattern.compile("(?=.{3,63}$)[a-z0-9]+(-[a-z0-9]+)*");

  private final Account account;
  private final Supplier<TokenCredential> identity;
  private final String prefix;
  private final HttpClient http;
  private final TableServiceClient tables;
  private final CircuitBreaker breaker;
  private final @Nullable Workspaces workspaces;
  private final @Nullable Table journal;

  private Storage(String account, String prefix, Supplier<TokenCredential> identity) {
    this.account = new Account(account, identity);
    this.identity = identity;
    this.prefix = prefix;
    this.workspaces = null;
    this.journal = null;
    this.breaker = new CircuitBreaker(System::nanoTime);
    this.http =
        new NettyAsyncHttpClientBuilder()
            .connectionProvider(
                ConnectionProvider.builder("storage")
                    .maxConnections(MAX_CONNECTIONS)
                    .pendingAcquireMaxCount(-1)
                    .maxIdleTime(MAX_IDLE)
                    .evictInBackground(MAX_IDLE)
                    .lifo()
                    .build())
            .responseTimeout(REPLY_TIMEOUT)
            .build();
    this.tables =
        this.account
            .open("table", new TableServiceClientBuilder())
            .addPolicy(new StorageMeters("table"))
            .httpClient(forTables(http))
            // Table retries by itself, because it must know of every attempt that may have landed.
            .retryOptions(new RetryOptions(new FixedDelayOptions(0, Duration.ZERO)))
            .buildClient();
  }

  private Storage(Storage same, @Nullable Workspaces workspaces, @Nullable Table journal) {
    this.account = same.account;
    this.identity = same.identity;
    this.prefix = same.prefix;
    this.http = same.http;
    this.tables = same.tables;
    this.breaker = same.breaker;
    this.workspaces = workspaces;
    this.journal = journal;
  }

  /**
   * Makes no request yet.
   *
   * @param account a connection string, or an endpoint such as {@code
   *     https://NAME.table.core.windows.net}
   * @param prefix put before every name, so that several systems can share an account
   * @param identity asked only for an endpoint
   */
  public static Storage connect(String account, String prefix, Supplier<TokenCredential> identity) {
    return new Storage(account, prefix, identity);
  }

  /** For a program that has no identity. */
  public static Storage connect(String connectionString, String prefix) {
    return connect(
        connectionString,
        prefix,
        () -> {
          throw new IllegalArgumentException("This needs a connection string, not an endpoint.");
        });
  }

  /**
   * The same account for many tenants. Each gets tables and containers of its own, picked by {@link
   * Workspace#current}. Queues are shared, and a message is handled in its sender's workspace.
   *
   * @param service starts the name of the table that lists the workspaces
   */
  public Storage byWorkspace(String service) {
    return new Storage(this, new Workspaces(shared().table(service + "workspaces")), journal);
  }

  /**
   * The same account, whose queues lose no work with a message. Each message costs a row in this
   * table as well, written and deleted, and the queue's workers send again what stays there.
   */
  public Storage withJournal(String table) {
    return new Storage(this, workspaces, shared().table(table));
  }

  /** The same account, for what belongs to no workspace. */
  public Storage shared() {
    return new Storage(this, null, journal);
  }

  /** Only after {@link #byWorkspace}. */
  public Workspaces workspaces() {
    return requireNonNull(workspaces, "This storage has no workspaces.");
  }

  /** Another account, under the same prefix and identity. */
  public Storage at(String otherAccount) {
    return new Storage(connect(otherAccount, prefix, identity), workspaces, null);
  }

  /** The name is lower-case letters and digits. */
  public Table table(String name) {
    return new Table(
        provide(
            workspace -> tables.getTableClient(checked(workspace.id() + name, TABLE_NAME)),
            table -> tables.createTable(table.getTableName()),
            table -> tables.deleteTable(table.getTableName())),
        breaker,
        Backoff.PROMPT);
  }

  public Container container(String name) {
    return new Container(
        provide(
            workspace -> containerClient(workspace.id() + name),
            BlobContainerClient::create,
            BlobContainerClient::delete));
  }

  /** Makes no request, since the account may forbid such a container and nobody may want it. */
  public PublicContainer publicContainer(String name) {
    return new PublicContainer(
        provideLazily(
            workspace -> containerClient(workspace.id() + name),
            container ->
                container.createWithResponse(null, PublicAccessType.BLOB, null, Context.NONE),
            BlobContainerClient::delete));
  }

  public SharedAccess sharedAccess() {
    return new SharedAccess(
        account
            .open("blob", new BlobServiceClientBuilder())
            .httpClient(http)
            .retryOptions(tries(1))
            .buildClient(),
        account.usesIdentity());
  }

  /**
   * One logical queue over this many real ones. If an earlier start had more, workers still empty
   * those, so the count can be lowered.
   */
  public WorkQueue queue(String name, int shards) {
    int existing = shards;
    while (exists(queueClient(name + "-" + existing))) {
      existing++;
    }
    WorkQueue queue = open(name, shards, existing, journal);
    if (workspaces != null) {
      workspaces.onDelete(queue::discardPoisonedOf);
    }
    return queue;
  }

  /**
   * Another service's queue. It does not look for further shards, because Azure answers 403 about a
   * queue on which the sender has no role, whether or not that exists. It has no journal, since
   * that service could not reach the rows.
   */
  public WorkQueue sendOnlyQueue(String name, int shards) {
    return open(name, shards, shards, null);
  }

  private <C> WorkspaceClients<C> provide(
      Function<Workspace, C> open, Consumer<C> create, Consumer<C> drop) {
    WorkspaceClients<C> clients = provideLazily(open, create, drop);
    clients.create(Workspace.DEFAULT, Backoff.PATIENT);
    return clients;
  }

  private <C> WorkspaceClients<C> provideLazily(
      Function<Workspace, C> open, Consumer<C> create, Consumer<C> drop) {
    var clients =
        new WorkspaceClients<>(
            workspaces,
            open,
            client -> create(() -> create.accept(client)),
            client -> succeedsUnless(Outcome.MISSING, () -> drop.accept(client)));
    if (workspaces != null) {
      workspaces.onDelete(clients::drop);
    }
    return clients;
  }

  private BlobContainerClient containerClient(String name) {
    return account
        .open("blob", new BlobContainerClientBuilder())
        .addPolicy(new StorageMeters("blob"))
        .containerName(checked(name, OTHER_NAME))
        .httpClient(http)
        .retryOptions(tries(6))
        .buildClient();
  }

  private WorkQueue open(String name, int inUse, int existing, @Nullable Table journalTable) {
    List<QueueClient> real =
        IntStream.range(0, existing).mapToObj(shard -> openQueue(name + "-" + shard)).toList();
    List<String> names = real.stream().map(QueueClient::getQueueName).toList();
    Journal rows = journalTable == null ? null : new Journal(journalTable, names);
    return new WorkQueue(name, real, inUse, openQueue(name + "-poison"), null, workspaces, rows);
  }

  private QueueClient openQueue(String name) {
    QueueClient queue = queueClient(name);
    create(queue::create);
    StorageMeters.watch(name, queue);
    return queue;
  }

  private QueueClient queueClient(String name) {
    return account
        .open("queue", new QueueClientBuilder())
        .addPolicy(new StorageMeters("queue"))
        .queueName(checked(name, OTHER_NAME))
        .httpClient(http)
        .retryOptions(tries(1))
        // A message travels in XML, which cannot hold every character.
        .messageEncoding(QueueMessageEncoding.BASE64)
        .buildClient();
  }

  private static boolean exists(QueueClient queue) {
    return succeedsUnless(Outcome.MISSING, queue::getProperties);
  }

  /** The SDK's createIfNotExists takes any 409 for success, even "still being deleted". */
  private static void create(Runnable request) {
    succeedsUnless(Outcome.CONFLICT, request);
  }

  private static boolean succeedsUnless(Outcome expected, Runnable request) {
    try {
      Backoff.PATIENT.run(request);
      return true;
    } catch (RuntimeException failure) {
      if (Outcome.of(failure) != expected) {
        throw failure;
      }
      return false;
    }
  }

  private String checked(String name, Pattern rule) {
    if (!rule.matcher(prefix + name).matches()) {
      throw new IllegalArgumentException(
          ("Azure refuses the name %s. With its prefix, a name has 3 to 63 lower-case letters and"
                  + " digits, a letter first. A queue's or a container's may have single hyphens.")
              .formatted(prefix + name));
    }
    return prefix + name;
  }

  /** Only the SDK's own client follows its proxy settings. */
  private static HttpClient forTables(HttpClient sdk) {
    return ProxyOptions.fromConfiguration(Configuration.getGlobalConfiguration()) == null
        ? new BlockingReadClient(sdk, MAX_CONNECTIONS, MAX_IDLE, REPLY_TIMEOUT)
        : sdk;
  }

  private static RequestRetryOptions tries(int count) {
    return new RequestRetryOptions(
        RetryPolicyType.EXPONENTIAL,
        count,
        null,
        Duration.ofMillis(100),
        Duration.ofSeconds(2),
        null);
  }
}
