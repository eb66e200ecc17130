package io.tablero.systemtests.campaign;

import static io.tablero.systemtests.RunningSystem.PROCESSES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tablero.storage.Workspace;
import io.tablero.systemtests.RunOrder;
import io.tablero.systemtests.RunningSystem;
import io.tablero.testing.FaultProxy;
import io.tablero.testing.FaultProxy.Fault;
import io.tablero.testing.FaultProxy.Request;
import io.tablero.testing.Together;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * Clients work while storage misbehaves and processes die. Then checks hold the system to its
 * promises, and each check is shown to fail without the mechanism that keeps its promise. Make it
 * longer with {@code -Dcampaign.operations}, {@code .kills}, {@code .freezes} and {@code .seed}.
 */
@Order(RunOrder.FIRST)
@TestInstance(Lifecycle.PER_CLASS)
@TestMethodOrder(OrderAnnotation.class)
class FaultCampaignIT {

  private static final long SEED = Long.getLong("campaign.seed", 1);
  private static final int OPERATIONS = Integer.getInteger("campaign.operations", 400);
  private static final int KILLS = Integer.getInteger("campaign.kills", 3);
  private static final int FREEZES = Integer.getInteger("campaign.freezes", 1);

  /** A lost message is sent again within a minute, and one file can need several. */
  private static final Duration PATIENCE =
      Duration.ofSeconds(Long.getLong("campaign.patience", 180));

  /** For what must not happen. With its mechanism, it has happened by then. */
  private static final Duration BRIEFLY = Duration.ofSeconds(1);

  private final AtomicInteger operation = new AtomicInteger();
  private Deployment deployment;
  private FaultProxy proxy;
  private ProcessFaults processFaults;
  private Tenant tenant;
  private Responder responder;

  @BeforeAll
  void deploy() throws IOException {
    deployment = new Deployment(Math.max(KILLS, FREEZES) > Deployment.UNDOUBLED);
    proxy = deployment.proxy;
    processFaults = new ProcessFaults(deployment, SEED);
    tenant = newTenant(RunningSystem.newWorkspaceKey("campaign-checks"));
    responder = new Responder(tenant, new Random(SEED));
  }

  @AfterEach
  void endFaults() {
    proxy.behave();
    proxy.tamper((request, body) -> body);
    proxy.rewrite(body -> body);
  }

  @AfterAll
  void undeploy() {
    tenant.close();
    deployment.stopTwins();
  }

  @Test
  @Order(1)
  void thePromisesHold() throws Exception {
    try (Tenant first = newTenant(PROCESSES.adminKey());
        Tenant second = newTenant(RunningSystem.newWorkspaceKey("campaign-roads"));
        Tenant third = newTenant(RunningSystem.newWorkspaceKey("campaign-water"))) {
      List<Tenant> tenants = List.of(first, second, third);
      var faults = new StorageFaults(SEED);
      var workload = new Workload(tenants);
      var injecting = new FutureTask<>(() -> injectProcessFaults(workload));

      proxy.plan(faults);
      new Thread(injecting).start();
      workload.runUntil(SEED, OPERATIONS, injecting::isDone);
      injecting.get();
      proxy.behave();
      System.out.printf(
          "Seed %d: %d operations, %d kills, %d freezes, %d faults %s%n",
          SEED, workload.begun(), KILLS, FREEZES, faults.total(), faults.counts());

      assertThat(breaches(tenants)).isEmpty();
      assertThat(faults.counts()).hasSize(StorageFaults.KINDS);
      assertThat(tenants.stream().flatMap(one -> one.history.deleted.stream())).isNotEmpty();
      assertThat(tenants.stream().flatMap(one -> one.receiver.pages.keySet().stream()))
          .isNotEmpty();
    }
  }

  /** Without its stamp, a write whose reply was lost takes itself for a rival's. */
  @Test
  void withoutWriteStampsARefusedChangeIsApplied() {
    String code = create();
    String mark = mark();
    proxy.tamper((request, body) -> body.replace("\"WriteId\"", "\"Hidden\""));
    proxy.once(Fault.LOST_REPLY, request -> request.body().contains(mark));

    responder.patch(code, mark);

    assertFinds(new TimelineCheck(tenant), "A refused change was applied");
  }

  @Test
  void withoutDueEntriesNobodyIsPaged() {
    AtomicBoolean hidden = hide(request -> request.uri().contains("due_"));

    responder.createPaged(mark(), time());

    await("a due entry to hide").untilTrue(hidden);
    assertFinds(
        new PagingCheck(tenant, processFaults, PATIENCE), "A step that was due paged nobody");
    endFaults();
    assertThat(new PagingCheck(tenant, processFaults, PATIENCE).breaches(PATIENCE)).isEmpty();
  }

  @Test
  void withoutALookAtTheIncidentAPageFollowsItsAcknowledgement() {
    hide(request -> request.uri().contains("due_"));
    String code = responder.createPaged(mark(), time());
    responder.acknowledge(code);

    proxy.tamper(
        (request, body) -> body.replace("\"Status\":\"acknowledged\"", "\"Status\":\"open\""));

    await().until(() -> tenant.receiver.pages.containsKey(code));
    endFaults();
    assertFinds(
        new PagingCheck(tenant, processFaults, Duration.ZERO),
        "A page was sent after its acknowledgement");
  }

  @Test
  void withoutTheJournalALostMessageLosesAnEventAndLeavesDeletedText() {
    String code = create();
    await().until(() -> tenant.receiver.events.containsKey("all incident.created " + code + " v1"));
    assertThat(new EventCheck(tenant).breaches(PATIENCE)).isEmpty();
    var lost = new AtomicInteger();
    proxy.plan(
        request -> {
          boolean chosen = request.uri().matches(".*(deliveries|incident-erasures)-0.*");
          boolean written = request.sendsMessage() || request.method().equals("PUT");
          return chosen && written && lost.incrementAndGet() > 0 ? Fault.LOST : Fault.NONE;
        });

    responder.delete(code);

    await("two rows and two messages").until(() -> lost.get() >= 4);
    await("the deletion in the feed").until(() -> tenant.feed.catchUp().contains(code + " v2"));
    assertFinds(new EventCheck(tenant), "An event neither arrived nor failed");
    assertFinds(new TextCheck(List.of(tenant)), "Deleted text remains");
  }

  @Test
  void withoutItsWritesTheAuditLogLacksAChange() {
    var administrator = new Administrator(tenant, new Random(SEED));
    administrator.addUser(mark());
    administrator.runRetention();
    assertThat(new AuditCheck(tenant).breaches(Duration.ZERO)).isEmpty();
    proxy.plan(
        request -> request.writes() && request.uri().contains("audit") ? Fault.LOST : Fault.NONE);

    administrator.runRetention();

    assertFinds(new AuditCheck(tenant), "A change has no audit entry");
  }

  /** The rows land in the table of the default workspace, on a day that it never lists. */
  @Test
  void withoutThePrefixTextCrossesAWorkspace() {
    create();
    proxy.rewrite(body -> body.replaceAll(Workspace.ID + "(?=incidents)", ""));

    String mark = mark();
    tenant
        .admin
        .post("/api/v1/incidents", Map.of("title", mark, "capturedAt", "1970-01-01T00:00:00Z"))
        .expect(201);

    assertFinds(new TextCheck(List.of(tenant)), "Text crossed a workspace");
  }

  /** Last, since the change may stay in the outbox until the next sweep. */
  @Test
  @Order(Order.DEFAULT + 1)
  void withoutTheOutboxTheCopiesDiffer() {
    assertThat(new CopiesCheck(tenant).breaches(PATIENCE)).isEmpty();
    AtomicBoolean hidden = hide(request -> request.uri().contains("OUT-"));

    create();

    await("an outbox row to hide").untilTrue(hidden);
    assertFinds(
        new CopiesCheck(tenant),
        "The feed lacks a change",
        "The active index differs from the table",
        "Insights differ from the table");
  }

  /** The clients work until this ends, so a process that cannot restart fails the run at once. */
  private boolean injectProcessFaults(Workload workload) throws Exception {
    processFaults.inject(KILLS, FREEZES, OPERATIONS, workload::begun);
    await().forever().until(() -> workload.begun() >= OPERATIONS);
    return true;
  }

  private List<String> breaches(List<Tenant> tenants) {
    List<String> breaches = new ArrayList<>();
    Together.run(tenants.size(), index -> breaches(tenants.get(index))).forEach(breaches::addAll);
    breaches.addAll(new TextCheck(tenants).breaches(PATIENCE));
    return breaches;
  }

  private List<String> breaches(Tenant one) {
    List<String> breaches = new ArrayList<>(new ArrivalCheck(one).breaches(PATIENCE));
    breaches.addAll(new TimelineCheck(one).breaches(Duration.ZERO));
    for (Check check :
        List.of(
            new CopiesCheck(one),
            new PagingCheck(one, processFaults, Duration.ofSeconds(30)),
            new EventCheck(one),
            new AuditCheck(one))) {
      breaches.addAll(check.breaches(PATIENCE));
    }
    breaches.addAll(one.history.surprises);
    System.out.printf(
        "%s Tenant %d: %d incidents, %d deleted, %d expired, %d files, %d paged, %d acknowledged,"
            + " %d events, %d breaches%n",
        Instant.now(),
        one.number,
        one.history.titles.size(),
        one.history.deleted.size(),
        one.history.expiring.size(),
        one.history.importedRows.size(),
        one.receiver.pages.size(),
        one.history.acknowledgedAt.size(),
        one.receiver.events.size(),
        breaches.size());
    return breaches;
  }

  private static void assertFinds(Check check, String... breaches) {
    assertThat(check.breaches(BRIEFLY)).map(breach -> breach.split(":")[0]).contains(breaches);
  }

  /** Empties the replies to these queries. The flag is set once one of them had a row. */
  private AtomicBoolean hide(Predicate<Request> queries) {
    var hidden = new AtomicBoolean();
    proxy.tamper(
        (request, body) -> {
          if (request.queries() && queries.test(request) && body.contains("\"value\":[{")) {
            hidden.set(true);
            return "{\"value\":[]}";
          }
          return body;
        });
    return hidden;
  }

  private Tenant newTenant(String key) throws IOException {
    return new Tenant(key, deployment.gateways());
  }

  private String create() {
    return responder.create(mark(), time());
  }

  private String mark() {
    return Marks.of(tenant.number, operation.incrementAndGet());
  }

  private static String time() {
    return Tenant.FIRST_DAY + "T12:00:00Z";
  }
}
