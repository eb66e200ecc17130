package io.tablero.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablero.launcher.system.LocalSystem;
import io.tablero.testing.Api;
import io.tablero.testing.Ports;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The one system that all tests share. It starts with two instances of incidents-service. Whatever
 * a test kills through {@link #PROCESSES} stays dead until the next test. Its data and logs stay in
 * {@code target/state}.
 */
public final class RunningSystem implements BeforeEachCallback {
  static final Path HOME = Path.of("..").toAbsolutePath().normalize();
  public static final String FIRST_INSTANCE = "incidents-service";
  public static final String SECOND_INSTANCE = "incidents-service-2";

  /** How long a minute of an escalation lasts. */
  public static final Duration MINUTE = Duration.ofSeconds(10);

  /** These JVMs are started over and over, so all that slows a start is switched off. */
  private static final String SHORT_LIVED =
      "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=128m -XX:-PrintWarnings -Xverify:none";

  private static final int PORT = LocalSystem.freePort();
  private static final int ISSUER_PORT = Ports.free(2);
  private static final Path STATE = Path.of("target/state").toAbsolutePath();

  public static final LocalSystem PROCESSES = withOptions("");

  static {
    removeLastRun();
    Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
    Awaitility.setDefaultPollDelay(Duration.ZERO);
    Runtime.getRuntime().addShutdownHook(new Thread(PROCESSES::killAll));
  }

  /** A user, and a client that acts as that user. */
  public record User(String code, String email, String key, Api api) {}

  /** How a command ended, and what it printed. */
  record Outcome(int exitStatus, String out, String err) {}

  @Override
  public void beforeEach(ExtensionContext context) {
    upWithout();
  }

  /** Starts what is dead, but for these. The first start is of everything. */
  static void upWithout(String... names) {
    if (PROCESSES.logged().isEmpty()) {
      PROCESSES.up(2);
    } else {
      PROCESSES.upWithout(names);
    }
  }

  /** Runs one process with a Spring property changed. Kill it, and it returns as usual. */
  static void restart(String id, String property, String value) {
    restart(List.of(id), property, value);
  }

  static void restart(List<String> ids, String property, String value) {
    ids.forEach(PROCESSES::kill);
    with(Map.of(property, value)).up();
  }

  /** The same system. What it starts has these Spring properties changed. */
  public static LocalSystem with(Map<String, String> properties) {
    return withOptions(
        properties.entrySet().stream()
            .map(property -> "-D" + property.getKey() + "=" + property.getValue())
            .collect(Collectors.joining(" ")));
  }

  /** Stops a process where it stands, as a long pause or a hung machine would. */
  public static void freeze(long pid, Duration time) throws IOException, InterruptedException {
    signal("STOP", pid);
    try {
      Thread.sleep(time.toMillis());
    } finally {
      signal("CONT", pid);
    }
  }

  /** Kills past the launcher, which would take the death for intended. */
  static void crash(String... ids) {
    for (long pid : Stream.of(ids).map(PROCESSES::pid).toList()) {
      ProcessHandle.of(pid).orElseThrow().destroyForcibly();
    }
  }

  public static Api anonymous() {
    return Api.at(URI.create("http://127.0.0.1:" + PORT));
  }

  public static Api admin() {
    return anonymous().as(PROCESSES.adminKey());
  }

  /** The key of a new workspace's admin. */
  public static String newWorkspaceKey(String name) {
    return admin().post("/api/v1/workspaces", Map.of("name", name)).expect(201).text("adminKey");
  }

  static User newUser(String role) {
    return newUser(admin(), role);
  }

  /** In that admin's workspace. */
  public static User newUser(Api admin, String role) {
    String email = role + "-" + UUID.randomUUID() + "@example.test";
    Map<String, String> user = Map.of("name", "A " + role, "email", email, "role", role);
    String code = admin.post("/api/v1/users", user).expect(201).text("code");
    String key = admin.post("/api/v1/users/" + code + "/keys").expect(201).text("key");
    return new User(code, email, key, anonymous().as(key));
  }

  /** The path of a new incident. */
  static String newIncident(String title) {
    Api.Reply created = admin().post("/api/v1/incidents", Map.of("title", title)).expect(201);
    return "/api/v1/incidents/" + created.text("code");
  }

  static Outcome tablero(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(HOME.resolve("tablero").toString()));
    command.addAll(List.of(arguments));
    return run(new ProcessBuilder(command));
  }

  /** Runs a command in the environment of a user of this system. */
  static Outcome run(ProcessBuilder command) throws IOException, InterruptedException {
    Path out = Files.createTempFile(STATE, "command", ".out");
    Path err = Files.createTempFile(STATE, "command", ".err");
    command.environment().clear();
    command.environment().putAll(PROCESSES.settings().environment());
    Process process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    if (!process.waitFor(3, TimeUnit.MINUTES)) {
      process.destroyForcibly();
    }
    return new Outcome(process.waitFor(), Files.readString(out), Files.readString(err));
  }

  private static void signal(String name, long pid) throws IOException, InterruptedException {
    assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid).start().waitFor())
        .isZero();
  }

  private static void removeLastRun() {
    PROCESSES.down();
    if (Files.exists(STATE)) {
      try (Stream<Path> files = Files.walk(STATE)) {
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static LocalSystem withOptions(String javaOptions) {
    Map<String, String> environment = new HashMap<>();
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("TABLERO_BUILD", "no");
    // Making them takes more CPU than they would save in all the restarts of one run.
    environment.put("TABLERO_CLASS_ARCHIVES", "no");
    environment.put("TABLERO_WEBHOOK_ALLOW", "127.0.0.1");
    // Small enough for a test to see a token expire, and a day outgrow its first lane.
    environment.put("TABLERO_SIGN_IN_LIFE", "5s");
    environment.put("TABLERO_INCIDENTS_LANE_CAPACITY", "1500");
    // So that no test waits long for a timer, or for the messages of a killed worker.
    environment.put("TABLERO_NOTIFICATIONS_ESCALATION_MINUTE", MINUTE.toSeconds() + "s");
    environment.put("TABLERO_NOTIFICATIONS_SWEEP_EVERY", "3s");
    environment.put("TABLERO_INSIGHTS_IMPORT_LULL", "1s");
    environment.put("TABLERO_NOTIFICATIONS_VISIBILITY", "6s");
    // The browser tests run the issuer and the mail server, while they need them.
    environment.put("TABLERO_OIDC_ISSUER", "http://127.0.0.1:" + ISSUER_PORT);
    environment.put("TABLERO_OIDC_CLIENT_ID", "console");
    environment.put("TABLERO_OIDC_GROUPS", "road-crew=sso-roads:responder");
    environment.put("SPRING_MAIL_HOST", "127.0.0.1");
    environment.put("SPRING_MAIL_PORT", Integer.toString(ISSUER_PORT + 1));
    environment.put("TABLERO_NOTIFICATIONS_MAIL_ASSIGNEES", "false");
    environment.put("TABLERO_JAVA_OPTS", javaOptions);
    environment.put("JDK_JAVA_OPTIONS", SHORT_LIVED); // The command line's JVM reads this too.
    return LocalSystem.isolated(HOME, STATE, PORT, environment);
  }
}
