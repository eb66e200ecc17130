package io.tablero.perf.rig;

import static java.util.stream.Collectors.toMap;

import io.tablero.launcher.system.LocalSystem;
import io.tablero.loader.client.Endpoint;
import io.tablero.loader.client.QueryString;
import io.tablero.loader.generate.SeedFile;
import io.tablero.loader.imports.ImportJob;
import io.tablero.loader.imports.Importer;
import io.tablero.loader.terminal.Failure;
import io.tablero.loader.terminal.ProgressBar;
import io.tablero.perf.figures.Stopwatch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** One running system. Closing it ends its processes and removes its state folder. */
public final class Rig implements AutoCloseable {
  public static final String STORE = "store";
  public static final String GATEWAY = "gateway";
  public static final String INCIDENTS = "incidents-service";

  /** In the state folder, so that a store that is kept remembers how long its import took. */
  private static final String LOAD_SECONDS = "load-seconds";

  private static final Duration QUIET = Duration.ofSeconds(3);
  private static final Duration CATCH_UP_LIMIT = Duration.ofMinutes(2);
  private static final Duration POLL_EVERY = Duration.ofMillis(100);
  private static final Deadlines ARCHIVING =
      new Deadlines(Duration.ofMinutes(10), Duration.ofSeconds(1));

  private final LocalSystem system;

  /** A user, and an API key of theirs. */
  public record User(String code, String key) {}

  Rig(LocalSystem system) {
    this.system = system;
  }

  /** Its {@code up()} starts insights-service too. */
  public LocalSystem system() {
    return system;
  }

  /** The folder that holds this system's {@code ./tablero}. */
  public Path checkout() {
    return system.settings().home();
  }

  public Path folder() {
    return system.settings().state();
  }

  /** Starts what is not running, but for insights-service, whose work would disturb every run. */
  public void up() {
    system.upWithout(LocalSystem.INSIGHTS);
  }

  /** Runs the {@code ./tablero} of this system's checkout, and returns what it printed. */
  public String tablero(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, checkout().resolve("tablero").toString());
    Path printed = folder().resolve("printed.txt");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(printed.toFile());
    builder.environment().clear();
    builder.environment().putAll(system.settings().environment());
    builder.environment().put("TABLERO_BUILD", "no");
    if (builder.start().waitFor() != 0) {
      throw Failure.of(String.join(" ", command) + " failed:\n" + Files.readString(printed));
    }
    return Files.readString(printed);
  }

  /** Times {@code ./tablero up} on a stopped system, and stops it again. */
  public double secondsToStart() throws IOException, InterruptedException {
    Stopwatch stopwatch = Stopwatch.start();
    tablero("up");
    double seconds = stopwatch.seconds();
    tablero("down");
    return seconds;
  }

  public void awaitClassArchives() throws InterruptedException {
    File archives = folder().resolve("class-data").toFile();
    ARCHIVING.await(
        () -> {
          String[] requested = archives.list((same, name) -> name.endsWith(".requested"));
          return requested == null || requested.length == 0;
        },
        () -> "the class-data archives are not made.");
  }

  /** Leaves the processors to the store, for a baseline that talks to it directly. */
  public void upStoreAlone() {
    system.upWithout(
        GATEWAY,
        INCIDENTS,
        LocalSystem.INSIGHTS,
        "users-service",
        "notifications-service",
        "autoscaler");
  }

  public Api admin() {
    return as(system.adminKey());
  }

  public Api as(String key) {
    return new Api(new Endpoint(system.url(), key));
  }

  /** Returns its admin's client. */
  public Api newWorkspace(String name) {
    return as(admin().post("/workspaces", Map.of("name", name)).path("adminKey").asString());
  }

  public User newUser(String role) {
    String email = role + "-" + UUID.randomUUID() + "@example.test";
    Map<String, String> user = Map.of("name", "Benchmark " + role, "email", email, "role", role);
    String code = admin().post("/users", user).path("code").asString();
    return new User(
        code, admin().post("/users/" + code + "/keys", Map.of()).path("key").asString());
  }

  /** Imports the file, and returns the seconds from the start of the upload to the job's end. */
  public double load(SeedFile seed) throws IOException, InterruptedException {
    double seconds = load(admin(), seed);
    Files.writeString(folder().resolve(LOAD_SECONDS), Double.toString(seconds));
    return seconds;
  }

  /** The same in that admin's workspace. */
  public double load(Api admin, SeedFile seed) throws IOException, InterruptedException {
    Path file = Files.createTempFile(folder(), "seed", ".csv");
    seed.writeTo(file);
    var importer = new Importer(admin.endpoint(), ProgressBar.silent());
    Stopwatch stopwatch = Stopwatch.start();
    // Without a name, which the first release would refuse as a baseline.
    ImportJob job = importer.run(file, new QueryString(List.of()));
    double seconds = stopwatch.seconds();
    Files.delete(file);
    if (!job.state().equals("done") || job.created() != seed.rows()) {
      throw Failure.of("The import should have created " + seed.rows() + ". " + job.summary());
    }
    return seconds;
  }

  /** What the last {@link #load} into this store returned, even if that was in an earlier run. */
  public double loadSeconds() throws IOException {
    return Double.parseDouble(Files.readString(folder().resolve(LOAD_SECONDS)));
  }

  /** One of the store's counters, such as {@code scanned}, added up over all tables. */
  public long storeCount(String counter) throws InterruptedException {
    return countByTable(counter).values().stream().mapToLong(Long::longValue).sum();
  }

  /**
   * Waits until the store is no longer written to. Reading the feed or the index to find out when
   * they are whole would spend the partitions' budget.
   */
  public CatchUp awaitQuiet() throws InterruptedException {
    Stopwatch stopwatch = Stopwatch.start();
    Map<String, Long> written = countByTable("written");
    Map<String, Double> lastWrites = new HashMap<>();
    double all = 0;
    while (stopwatch.seconds() - all < QUIET.toSeconds()) {
      if (all > CATCH_UP_LIMIT.toSeconds()) {
        throw Failure.of("The store is still busy after " + CATCH_UP_LIMIT.toSeconds() + " s.");
      }
      Thread.sleep(POLL_EVERY.toMillis());
      Map<String, Long> now = countByTable("written");
      for (Map.Entry<String, Long> table : now.entrySet()) {
        if (table.getValue() > written.getOrDefault(table.getKey(), 0L)) {
          all = stopwatch.seconds();
          lastWrites.put(table.getKey(), all);
        }
      }
      written = now;
    }
    written.keySet().forEach(table -> lastWrites.putIfAbsent(table, 0.0));
    return new CatchUp(lastWrites);
  }

  private Map<String, Long> countByTable(String counter) throws InterruptedException {
    return system
        .store()
        .stats()
        .path("tables")
        .propertyStream()
        .collect(toMap(Map.Entry::getKey, table -> table.getValue().path(counter).asLong()));
  }

  /** The user and system time that a process has used since it started, by the kernel's count. */
  public static double cpuMillis(long pid) {
    return ProcessHandle.of(pid)
        .flatMap(process -> process.info().totalCpuDuration())
        .orElseThrow(() -> Failure.of("Process " + pid + " has ended."))
        .toMillis();
  }

  @Override
  public synchronized void close() {
    if (Files.exists(folder())) {
      system.killAll();
      Bench.delete(folder());
    }
  }
}
