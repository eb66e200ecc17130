package io.tablero.systemtests.campaign;

import static io.tablero.systemtests.RunningSystem.PROCESSES;
import static org.awaitility.Awaitility.await;

import io.tablero.testing.Api;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A second instance of a process of which the launcher runs only one, with the same settings. */
final class Twin {

  /**
   * Where this exists, Linux shares the processors among sessions. In that of the busy clients, a
   * twin would take minutes to start.
   */
  private static final Path AUTOGROUP = Path.of("/proc/self/autogroup");

  private final ProcessBuilder builder;
  private final int port;
  private Process process;

  Twin(String id, int port, URI users) throws IOException {
    Path state = PROCESSES.settings().state();
    JsonNode program =
        JsonMapper.shared().readTree(state.resolve("run/" + id + ".launch.json")).path("program");
    List<String> command = new ArrayList<>(Files.exists(AUTOGROUP) ? List.of("setsid") : List.of());
    program.path("command").forEach(word -> command.add(word.asString()));
    this.port = port;
    this.builder =
        new ProcessBuilder(command)
            .directory(state.toFile())
            .redirectErrorStream(true)
            .redirectOutput(
                ProcessBuilder.Redirect.appendTo(state.resolve(id + "-2.log").toFile()));
    Map<String, String> environment = builder.environment();
    environment.clear();
    environment.put("JDK_JAVA_OPTIONS", PROCESSES.settings().environment().get("JDK_JAVA_OPTIONS"));
    program
        .path("environment")
        .forEachEntry((name, value) -> environment.put(name, value.asString()));
    environment.put("SERVER_PORT", Integer.toString(port));
    environment.put("TABLERO_USERS_URL", users.toString());
    Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
  }

  long pid() {
    return process.pid();
  }

  void start() throws IOException {
    process = builder.start();
  }

  void awaitHealth() {
    await()
        .atMost(Duration.ofMinutes(3))
        .pollInterval(Duration.ofMillis(250))
        .failFast("The twin on port " + port + " has died", () -> !process.isAlive())
        .ignoreException(UncheckedIOException.class)
        .until(() -> Api.onPort(port).get("/actuator/health").status() == 200);
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }
}
