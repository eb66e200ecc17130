package io.tablero.systemtests.campaign;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** A client that sends alerts as Alertmanager does. */
record AlertSender(Tenant tenant, Random random) {

  /** One more than is handled before the reply. */
  private static final int LARGE_GROUP = 101;

  void fireAndResolve(String mark, String startsAt) {
    fire(mark, startsAt, Map.of());
    send(List.of(alert(mark, startsAt, Map.of(), "resolved")), 200);
    tenant.history.resolvedAlerts.add(mark);
  }

  void firePaged(String mark, String startsAt) {
    String team = Integer.toString(random.nextInt(Tenant.TEAMS));
    fire(mark, startsAt, Map.of("category", "paged", "team", team, "severity", "critical"));
  }

  void fireLargeGroup(String mark, String startsAt) {
    List<String> titles =
        IntStream.range(0, LARGE_GROUP).mapToObj(n -> Marks.part(mark, n)).toList();
    send(titles.stream().map(title -> alert(title, startsAt, Map.of(), "firing")).toList(), 202);
    tenant.history.titles.addAll(titles);
  }

  private void fire(String mark, String startsAt, Map<String, String> labels) {
    send(List.of(alert(mark, startsAt, labels, "firing")), 200);
    tenant.history.titles.add(mark);
  }

  private void send(List<Map<String, Object>> alerts, int status) {
    var group = Map.of("version", "4", "status", alerts.get(0).get("status"), "alerts", alerts);
    tenant.call(api -> api.post("/api/v1/alerts/alertmanager", group)).reply().expect(status);
  }

  private static Map<String, Object> alert(
      String mark, String startsAt, Map<String, String> labels, String status) {
    return Map.of(
        "status", status,
        "fingerprint", mark,
        "labels", labels,
        "annotations", Map.of("summary", mark),
        "startsAt", startsAt,
        "endsAt", status.equals("firing") ? "0001-01-01T00:00:00Z" : Instant.now().toString());
  }
}
