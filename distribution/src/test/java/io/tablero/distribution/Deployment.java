package io.tablero.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.tablero.testing.Api;
import io.tablero.testing.Ports;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/**
 * The one system that these tests share: the programs of the unpacked archive, run as plain
 * processes with the settings of the compose file, over the stored data set of format 1.
 */
final class Deployment {
  static final Path DATA_SET = Path.of("src/test/resources/format-1").toAbsolutePath();
  static final ExternalSystems EXTERNAL = new ExternalSystems();
  static final Map<String, String> SECRETS =
      Map.of(
          "TABLERO_ADMIN_KEY", random(),
          "TABLERO_SERVICE_SECRET", random(),
          "TABLERO_METRICS_KEY", random(),
          "TABLERO_ENCRYPTION_KEY", random(),
          "TABLERO_STORE_KEY", Base64.getEncoder().encodeToString(random().getBytes(UTF_8)));
  static final Archive ARCHIVE;
  static final StorageAccount ACCOUNT;

  /** What the store held before any service had run. */
  static final Map<String, Long> AS_RESTORED;

  private static final Path WORK = Path.of("target/a deployment").toAbsolutePath();
  private static final Path STATE = WORK.resolve("state");
  private static final ComposeFile COMPOSE =
      new ComposeFile(variables(), Ports.free(ComposeFile.PORTS));
  private static final Map<String, Process> PROCESSES = new ConcurrentHashMap<>();

  static {
    Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
    try {
      removeLastRun();
      ARCHIVE = Archive.unpackInto(WORK.resolve("unpacked"));
      ARCHIVE.restore(DATA_SET.resolve("backup.zip"), STATE);
      start(List.of(ComposeFile.STORE));
      ACCOUNT = new StorageAccount(COMPOSE.environment("incidents-service").get("TABLERO_STORAGE"));
      AS_RESTORED = ACCOUNT.inventory();
      ACCOUNT.insert(DATA_SET.resolve("deleted-rows.json"));
      ACCOUNT.sendWebhooksTo(EXTERNAL.hook());
      ACCOUNT.touchBlobs();
      start(ComposeFile.JVMS);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Deployment() {}

  static Api admin() {
    return at("gateway").as(SECRETS.get("TABLERO_ADMIN_KEY"));
  }

  static Api at(String name) {
    return Api.onPort(COMPOSE.port(name));
  }

  static Api.Reply signIn(String email, String password) {
    return at("gateway").post("/api/v1/tokens", Map.of("email", email, "password", password));
  }

  static Process process(String name) {
    return PROCESSES.get(name);
  }

  static Path log(String name) {
    return STATE.resolve("logs").resolve(name + ".log");
  }

  private static String random() {
    return UUID.randomUUID().toString();
  }

  private static Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>(SECRETS);
    variables.put("OTEL_EXPORTER_OTLP_ENDPOINT", EXTERNAL.url());
    variables.put("TABLERO_WEBHOOK_ALLOW", "127.0.0.1");
    variables.put("SPRING_MAIL_HOST", "127.0.0.1");
    variables.put("SPRING_MAIL_PORT", Integer.toString(EXTERNAL.mailPort()));
    return variables;
  }

  private static void removeLastRun() throws IOException {
    if (Files.exists(WORK)) {
      try (Stream<Path> files = Files.walk(WORK)) {
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      }
    }
  }

  private static void start(List<String> names) throws IOException {
    for (String name : names) {
      var builder = new ProcessBuilder(command(name)).directory(WORK.toFile());
      builder.environment().keySet().retainAll(List.of("PATH"));
      builder.environment().putAll(COMPOSE.environment(name));
      // In place of the volume.
      builder.environment().replace("TABLERO_STORE_DIR", STATE.resolve("store").toString());
      Process process =
          builder.redirectErrorStream(true).redirectOutput(log(name).toFile()).start();
      // Not a lambda, which could not run once this class had failed to initialise.
      Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
      PROCESSES.put(name, process);
    }
    names.forEach(Deployment::awaitHealth);
  }

  private static List<String> command(String name) {
    if (name.equals(ComposeFile.STORE)) {
      return List.of("node", ARCHIVE.storeScript().toString());
    }
    return List.of(
        System.getProperty("java.home") + "/bin/java",
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-XX:MetaspaceSize=256m",
        "-XX:-PrintWarnings",
        "-Xverify:none",
        "-XX:+IgnoreUnrecognizedVMOptions",
        "-XX:+UseTransparentHugePages",
        "-Xmx512m",
        "-Dotel.bsp.schedule.delay=200",
        "-jar",
        ARCHIVE.jar(ComposeFile.module(name)).toString());
  }

  private static void awaitHealth(String name) {
    var check = new ProcessBuilder(COMPOSE.healthCheck(name));
    // Another thread would block on this class, which is still being initialised.
    await(name + ", whose log is " + log(name))
        .pollInSameThread()
        .atMost(Duration.ofMinutes(3))
        .pollInterval(Duration.ofMillis(300))
        .failFast(() -> !process(name).isAlive())
        .until(() -> check.start().waitFor() == 0);
  }
}
