package io.tablero.systemtests.campaign;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What the clients of one tenant were told. */
final class History {

  /** A change that was acknowledged as this version. The mark is text that only it wrote. */
  record Acknowledged(String code, int version, String mark) {}

  /**
   * A change that needs an entry in the audit log. Its outcome is unknown if the reply was lost.
   */
  record Audited(String action, String target, boolean confirmed) {}

  /** The incidents on which clients collide. */
  final List<String> codes = Collections.synchronizedList(new ArrayList<>());

  final Set<String> titles = ConcurrentHashMap.newKeySet();
  final Set<String> resolvedAlerts = ConcurrentHashMap.newKeySet();
  final Queue<Acknowledged> changes = new ConcurrentLinkedQueue<>();
  final Queue<String> refusedMarks = new ConcurrentLinkedQueue<>();

  /** By the job's id or, for the inbox, the file's name. */
  final Map<String, Integer> importedRows = new ConcurrentHashMap<>();

  /** The titles of imported rows that retention must delete. */
  final Set<String> expiring = ConcurrentHashMap.newKeySet();

  /** From before the request is sent. */
  final Set<String> deleting = ConcurrentHashMap.newKeySet();

  final Set<String> deleted = ConcurrentHashMap.newKeySet();
  final Map<String, Instant> acknowledgedAt = new ConcurrentHashMap<>();
  final Queue<Audited> audited = new ConcurrentLinkedQueue<>();
  final Queue<String> surprises = new ConcurrentLinkedQueue<>();

  private final Map<String, Integer> newestVersions = new ConcurrentHashMap<>();
  private final Map<String, String> codesByMark = new ConcurrentHashMap<>();

  void created(String code, String title) {
    titles.add(title);
    offered(code, title);
    newestVersions.put(code, 1);
    codes.add(code);
  }

  /** The text was sent for that incident, whatever came of it. */
  void offered(String code, String mark) {
    codesByMark.put(mark, code);
  }

  void changed(String code, int version, String mark) {
    changes.add(new Acknowledged(code, version, mark));
    newestVersions.merge(code, version, Math::max);
  }

  int newestVersion(String code) {
    return newestVersions.get(code);
  }

  /** Whether the text belongs to an incident that is deleted, or that expires. */
  boolean isDeleted(String mark) {
    return expiring.contains(mark) || deleted.contains(codesByMark.getOrDefault(mark, ""));
  }
}
