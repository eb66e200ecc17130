package io.tablero.systemtests.campaign;

import io.tablero.systemtests.RunningSystem;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Each step that was due paged its user under one id, and an acknowledgement stopped the pages. */
final class PagingCheck extends Check {

  private final Tenant tenant;
  private final ProcessFaults faults;
  private final Duration grace;
  private final Instant now = Instant.now();

  /** A page may be first sent for so long after an acknowledgement, while no part is down. */
  PagingCheck(Tenant tenant, ProcessFaults faults, Duration grace) {
    this.tenant = tenant;
    this.faults = faults;
    this.grace = grace;
  }

  @Override
  void read() {
    List<JsonNode> matching = tenant.admin.all(tenant.incidents("&category=paged"));
    requireAll(
        tenant.receiver.pages.keySet(),
        texts(matching, "code"),
        "An incident paged that matches no policy");
    for (JsonNode incident : matching) {
      String code = incident.path("code").asString();
      int team = Integer.parseInt(incident.at("/attributes/team").asString());
      List<Receiver.Page> pages = tenant.receiver.pages.getOrDefault(code, List.of());
      Instant acknowledged = tenant.history.acknowledgedAt.get(code);
      checkSteps(code, team, pages, acknowledged == null);
      if (acknowledged != null) {
        require(
            incident.path("status").asString().equals("acknowledged"),
            "An acknowledgement is lost",
            code);
        checkSilence(code, pages, acknowledged);
      }
    }
  }

  /** A step is due, at the latest, when the wait has passed since the one before arrived. */
  private void checkSteps(String code, int team, List<Receiver.Page> pages, boolean open) {
    List<Receiver.Page> unexplained = new ArrayList<>(pages);
    boolean due = open;
    for (int step = 0; step < Tenant.WAIT_MINUTES.size(); step++) {
      int user = Tenant.userOf(team, step);
      List<Receiver.Page> own = pages.stream().filter(page -> page.user() == user).toList();
      unexplained.removeAll(own);
      require(
          !due || !own.isEmpty(), "A step that was due paged nobody", code + " step " + (step + 1));
      long ids =
          own.stream().filter(page -> !page.summary()).map(Receiver.Page::id).distinct().count();
      require(ids <= 1, "A step paged under several ids", own);
      Duration wait = RunningSystem.MINUTE.multipliedBy(Tenant.WAIT_MINUTES.get(step));
      due = open && !own.isEmpty() && own.get(0).at().plus(wait).isBefore(now);
    }
    require(unexplained.isEmpty(), "The wrong person was paged", code + " " + unexplained);
  }

  private void checkSilence(String code, List<Receiver.Page> pages, Instant acknowledged) {
    Set<String> seen = new HashSet<>();
    for (Receiver.Page page : pages) {
      boolean late = faults.uptime(acknowledged, page.at()).compareTo(grace) > 0;
      require(
          !seen.add(page.id()) || !late,
          "A page was sent after its acknowledgement",
          code + " " + page);
    }
  }
}
