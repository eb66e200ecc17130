package io.tablero.perf.distance;

import io.tablero.loader.terminal.Failure;
import io.tablero.perf.Benchmark;
import io.tablero.perf.figures.Figures;
import io.tablero.perf.figures.RequestResults;
import io.tablero.perf.figures.Samples;
import io.tablero.perf.rig.Api;
import io.tablero.perf.rig.Bench;
import io.tablero.perf.rig.Clients;
import io.tablero.perf.rig.Rig;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;

/** Counts the round trips that single requests wait for, and then loads the relay. */
public record DistanceBenchmark(Bench bench, Figures figures) implements Benchmark {
  private static final int WARM_UP = 200;
  private static final int REQUESTS = 9;
  private static final int PAGE = 50;

  /** So long that a request's own time, which varies by milliseconds, cannot pass for a trip. */
  private static final Duration ROUND_TRIP = Duration.ofMillis(100);

  @Override
  public void run() throws IOException, InterruptedException {
    try (Rig rig = bench.empty(Map.of())) {
      Api api = rig.admin();
      Queue<String> open = new ConcurrentLinkedQueue<>();
      bench.say("Single requests");
      Samples create = roundTrips(rig, () -> open.add(api.createIncident()));
      Samples acknowledge =
          roundTrips(
              rig,
              () -> api.post("/incidents/" + open.remove() + "/acknowledge", Map.of()).has("code"));
      Samples active =
          roundTrips(rig, () -> api.get("/incidents?status=active").path("items").size() == PAGE);
      figures.add("createRoundTrips", "Round trips in a row: create", create).atMost(2);
      figures.add("acknowledgeRoundTrips", "  acknowledge", acknowledge).atMost(2);
      figures.add("activeRoundTrips", "  first page of active incidents", active).atMost(4);

      bench.say("The relay");
      rig.system().store().delay(Bench.AZURE_DISTANCE);
      var relay = new RelayLoad(rig, bench.runTime().multipliedBy(2), figures);
      relay.measure("today", "On one day", 1);
      relay.measure("manyDays", "Over 1,000 days", 1000);
    }
  }

  /** What the delay adds to the median request, in whole delays. */
  private static Samples roundTrips(Rig rig, BooleanSupplier request) throws InterruptedException {
    new Clients(2, request).send(WARM_UP);
    rig.awaitQuiet();
    List<Double> trips = new ArrayList<>();
    for (int round = 0; round < Bench.ROUNDS; round++) {
      rig.system().store().delay(ROUND_TRIP);
      double far = medianMillis(request);
      rig.system().store().delay(Duration.ZERO);
      trips.add(Math.rint((far - medianMillis(request)) / ROUND_TRIP.toMillis()));
    }
    return new Samples(trips);
  }

  private static double medianMillis(BooleanSupplier request) throws InterruptedException {
    RequestResults results = new Clients(1, request).send(REQUESTS);
    if (results.errors() > 0) {
      throw Failure.of(results.errors() + " of " + REQUESTS + " replies were refused or wrong.");
    }
    return results.millis(50);
  }
}
