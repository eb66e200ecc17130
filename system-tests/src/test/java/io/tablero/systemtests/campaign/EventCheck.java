package io.tablero.systemtests.campaign;

import io.tablero.systemtests.ChangeReader.Change;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Every event reached the subscribers that it matches, under one id, or is logged as failed. */
final class EventCheck extends Check {

  private final Tenant tenant;

  EventCheck(Tenant tenant) {
    this.tenant = tenant;
  }

  @Override
  void read() {
    Set<String> possible = new HashSet<>();
    Set<String> owed = new HashSet<>();
    for (Change change : tenant.feed.changes()) {
      // The news of a deletion replaces the incident's other events, which lose their text.
      boolean erased =
          tenant.history.deleted.contains(change.code())
              && !change.type().equals("incident.deleted");
      String event = " " + change.type() + " " + change.name();
      if (Tenant.EVENTS.contains(change.type()) && !change.actor().equals("retention")) {
        (erased ? possible : owed).add("all" + event);
      }
      if (change.type().equals("incident.created")
          && (erased || change.severity().equals("critical"))) {
        (erased ? possible : owed).add("critical" + event);
      }
    }
    texts(tenant.admin.all("/api/v1/imports?limit=1000"), "id")
        .forEach(id -> owed.add("all import.finished " + id));
    possible.addAll(owed);

    Map<String, Set<String>> received = Map.copyOf(tenant.receiver.events);
    Set<String> settled = new HashSet<>(received.keySet());
    settled.addAll(loggedAsFailed());
    requireAll(owed, settled, "An event neither arrived nor failed");
    requireAll(received.keySet(), possible, "An event arrived that matches no subscription");
    received.forEach(
        (event, ids) -> require(ids.size() == 1, "An event came under several ids", event));
  }

  private List<String> loggedAsFailed() {
    return tenant.admin.all("/api/v1/notifications?state=failed&limit=1000").stream()
        .map(
            entry ->
                tenant
                    .admin
                    .get("/api/v1/notifications/" + entry.path("code").asString())
                    .expect(200)
                    .json())
        .map(
            entry ->
                Receiver.name(
                    tenant.subscribers.get(entry.path("subscription").asString()),
                    entry.path("payload")))
        .toList();
  }
}
