package io.tablero.systemtests.campaign;

import static io.tablero.systemtests.RunningSystem.FIRST_INSTANCE;
import static io.tablero.systemtests.RunningSystem.PROCESSES;
import static io.tablero.systemtests.RunningSystem.SECOND_INSTANCE;
import static org.awaitility.Awaitility.await;

import io.tablero.launcher.system.LocalSystem;
import io.tablero.systemtests.RunningSystem;
import io.tablero.testing.FaultProxy;
import io.tablero.testing.FaultProxy.Service;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The shared system, with a proxy between the services and the store. */
final class Deployment {

  /** How many of {@link #IDS} run without doubling. */
  static final int UNDOUBLED = 7;

  /** Every process, in the order in which they are first killed and frozen. */
  static final List<String> IDS =
      List.of(
          FIRST_INSTANCE,
          "notifications-service",
          "store",
          "users-service",
          "gateway",
          "insights-service",
          SECOND_INSTANCE,
          "notifications-service-2",
          "autoscaler",
          "users-service-2",
          "gateway-2",
          "insights-service-2");

  private static final List<String> TWINNED =
      List.of("gateway", "users-service", "notifications-service");

  /** It stays open, since the processes use it until a later test restarts them. */
  final FaultProxy proxy;

  private final LocalSystem system;
  private final Map<String, Twin> twins = new HashMap<>();

  /**
   * It has two instances of incidents-service and, if doubled, of the gateway and every service.
   */
  Deployment(boolean doubled) throws IOException {
    PROCESSES.upWithout(
        FIRST_INSTANCE, "gateway", "users-service", "notifications-service", "insights-service");
    proxy = new FaultProxy(PROCESSES.storageConnectionString(), EnumSet.allOf(Service.class));
    Map<String, String> properties = new HashMap<>();
    properties.put("tablero.storage", proxy.connectionString());
    if (doubled) {
      properties.put(
          "tablero.services.users-service.urls", url(10) + "," + twinUrl("users-service"));
      properties.put("tablero.notifications-url", url(30) + "," + twinUrl("notifications-service"));
    }
    system = RunningSystem.with(properties);
    system.up(2, doubled ? 2 : 1);
    for (String id : doubled ? TWINNED : List.<String>of()) {
      var twin = new Twin(id, twinUrl(id).getPort(), twinUrl("users-service"));
      twins.put(id + "-2", twin);
      twin.start();
    }
    twins.values().forEach(Twin::awaitHealth);
  }

  List<URI> gateways() {
    return twins.isEmpty() ? List.of(url(0)) : List.of(url(0), twinUrl("gateway"));
  }

  void killAndRestart(List<String> ids) throws IOException {
    List<Twin> dead = ids.stream().map(twins::get).filter(Objects::nonNull).toList();
    ids.stream().filter(id -> !twins.containsKey(id)).forEach(system::kill);
    for (Twin twin : dead) {
      twin.kill();
      twin.start();
    }
    up();
    dead.forEach(Twin::awaitHealth);
  }

  void freeze(String id, Duration time) throws IOException, InterruptedException {
    up();
    RunningSystem.freeze(twins.containsKey(id) ? twins.get(id).pid() : system.pid(id), time);
  }

  /** An Ignite node that was away for long ends itself, which fails a wait that has begun. */
  void up() {
    await()
        .atMost(Duration.ofMinutes(5))
        .pollInSameThread()
        .ignoreExceptionsMatching(
            failure -> String.valueOf(failure.getMessage()).startsWith(LocalSystem.INSIGHTS))
        .untilAsserted(system::up);
  }

  void stopTwins() {
    twins.values().forEach(Twin::kill);
  }

  /** On ports that the launcher leaves free. */
  private static URI twinUrl(String id) {
    return url(70 + TWINNED.indexOf(id));
  }

  private static URI url(int offset) {
    return URI.create("http://127.0.0.1:" + (PROCESSES.url().getPort() + offset));
  }
}
