package io.tablero.systemtests.campaign;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Every audited change has an entry of its own, which says "done" if the client was told so. */
final class AuditCheck extends Check {

  private final Tenant tenant;

  AuditCheck(Tenant tenant) {
    this.tenant = tenant;
  }

  @Override
  void read() {
    List<History.Audited> changes = new ArrayList<>(tenant.history.audited);
    texts(tenant.admin.all("/api/v1/imports?limit=1000"), "id")
        .forEach(id -> changes.add(new History.Audited("import.created", id, true)));
    if (!tenant.history.expiring.isEmpty()) {
      changes.add(new History.Audited("incident.expired", "retention", true));
    }
    List<History.Audited> entries = new ArrayList<>();
    for (JsonNode entry : tenant.admin.all("/api/v1/audit?limit=1000")) {
      boolean done = entry.path("outcome").asString().equals("done");
      entries.add(
          new History.Audited(
              entry.path("action").asString(), entry.path("target").asString(), done));
    }
    for (History.Audited change : changes) {
      var done = new History.Audited(change.action(), change.target(), true);
      require(
          entries.remove(change) || entries.remove(done), "A change has no audit entry", change);
    }
  }
}
