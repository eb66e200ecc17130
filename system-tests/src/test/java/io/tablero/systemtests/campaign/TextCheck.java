package io.tablero.systemtests.campaign;

import static io.tablero.systemtests.RunningSystem.PROCESSES;
import static java.util.stream.Collectors.toMap;

import io.tablero.storage.Workspace;
import io.tablero.testing.StoredText;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;

/**
 * In all tables, blobs and queues, each tenant's text is in a place of its own, and none is
 * deleted.
 */
final class TextCheck extends Check {

  private final Map<Integer, History> histories;

  TextCheck(List<Tenant> tenants) {
    this.histories =
        tenants.stream().collect(toMap(tenant -> tenant.number, tenant -> tenant.history));
  }

  @Override
  void read() {
    Map<String, Set<Integer>> tenantsByPrefix = new TreeMap<>();
    StoredText.forEach(
        PROCESSES.storageConnectionString(),
        (place, text) -> {
          Matcher id = Workspace.ID.matcher(place);
          String prefix = id.find() ? id.group() : "none";
          for (String mark : Marks.in(text).distinct().toList()) {
            History history = histories.get(Marks.tenantOf(mark));
            if (history != null) {
              tenantsByPrefix
                  .computeIfAbsent(prefix, first -> new TreeSet<>())
                  .add(Marks.tenantOf(mark));
              require(!history.isDeleted(mark), "Deleted text remains", mark + " in " + place);
            }
          }
        });
    boolean apart =
        tenantsByPrefix.values().stream().allMatch(tenants -> tenants.size() == 1)
            && Set.copyOf(tenantsByPrefix.values()).size() == tenantsByPrefix.size();
    require(apart, "Text crossed a workspace", tenantsByPrefix);
  }
}
