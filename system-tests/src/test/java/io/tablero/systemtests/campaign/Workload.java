package io.tablero.systemtests.campaign;

import io.tablero.testing.Together;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Clients that share a count of operations. The seed fixes each one's choices. */
final class Workload {

  private static final int CLIENTS = 16;
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final List<Tenant> tenants;
  private final AtomicInteger next = new AtomicInteger();

  Workload(List<Tenant> tenants) {
    this.tenants = tenants;
  }

  int begun() {
    return next.get();
  }

  /** Past so many operations the clients pause after each, to leave the cores to what restarts. */
  void runUntil(long seed, int operations, BooleanSupplier enough) {
    Together.run(
        CLIENTS,
        client -> {
          var random = new Random(seed * CLIENTS + client);
          while (!enough.getAsBoolean()) {
            int operation = next.getAndIncrement();
            Tenant tenant = tenants.get(operation % tenants.size());
            try {
              act(tenant, operation, random);
            } catch (AssertionError surprise) {
              tenant.history.surprises.add("Operation " + operation + ": " + surprise.getMessage());
            }
            if (operation >= operations) {
              LockSupport.parkNanos(PAUSE.toNanos());
            }
          }
          return client;
        });
  }

  /** Rare operations have fixed places, so that a short run has them all. */
  private static void act(Tenant tenant, int operation, Random random) {
    String mark = Marks.of(tenant.number, operation);
    String time = Tenant.someTime(operation, random);
    var administrator = new Administrator(tenant, random);
    var alerts = new AlertSender(tenant, random);
    var responder = new Responder(tenant, random);
    responder.acknowledgePages();
    switch (operation % 2000) {
      case 0 -> administrator.drop(mark, operation);
      case 1 -> administrator.upload(mark, operation);
      case 2, 502, 1002, 1502 -> administrator.addUser(mark);
      case 250, 251, 252 -> administrator.deleteAnImportedIncident(operation);
      case 260 -> administrator.runRetention();
      default -> {
        if (operation % 10_000 == 5) {
          alerts.fireLargeGroup(mark, time);
        } else if (operation % 400 == 10) {
          responder.acknowledge(responder.createPaged(mark, time));
        } else if (operation % 200 == 11 || operation % 400 == 12) {
          responder.createPaged(mark, time);
        } else if (operation % 400 == 13) {
          alerts.firePaged(mark, time);
        } else if (operation % 100 == 14) {
          alerts.fireAndResolve(mark, time);
        } else if (tenant.history.codes.isEmpty() || random.nextInt(10) == 0) {
          responder.create(mark, time);
        } else if (operation % 400 >= 200 && operation % 400 < 202) {
          responder.delete(responder.recentCode());
        } else {
          workOn(responder.recentCode(), responder, mark, random);
        }
      }
    }
  }

  private static void workOn(String code, Responder responder, String mark, Random random) {
    switch (random.nextInt(25)) {
      case 0, 1, 2 -> responder.patch(code, mark);
      case 3, 4, 5 -> responder.comment(code, mark);
      case 6 -> responder.step(code, random.nextBoolean() ? "resolve" : "reopen");
      case 7 -> responder.assign(code, random.nextBoolean() ? "me" : null);
      default -> responder.lookUp(code);
    }
  }
}
