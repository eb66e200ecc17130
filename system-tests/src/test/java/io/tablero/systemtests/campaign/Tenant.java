package io.tablero.systemtests.campaign;

import static org.awaitility.Awaitility.await;

import io.tablero.systemtests.ChangeReader;
import io.tablero.systemtests.RunningSystem;
import io.tablero.systemtests.RunningSystem.User;
import io.tablero.testing.Api;
import io.tablero.testing.Api.Reply;
import io.tablero.testing.Together;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A workspace with people on call, subscribers, an inbox and a retention policy. */
final class Tenant implements AutoCloseable {

  static final LocalDate FIRST_DAY = LocalDate.of(2005, 1, 1);
  static final int DAYS = 360;

  /** What was closed before this day expires. */
  static final LocalDate CUTOFF = LocalDate.of(2000, 1, 1);

  /** Step n of a team's policy pages the nth user after the team's own, and waits so long. */
  static final List<Integer> WAIT_MINUTES = List.of(1, 3, 10_000);

  static final int TEAMS = 5;
  static final List<String> EVENTS =
      List.of("incident.created", "incident.resolved", "incident.deleted", "import.finished");

  private static final AtomicInteger COUNT = new AtomicInteger();

  final int number = COUNT.incrementAndGet();
  final History history = new History();
  final Receiver receiver = new Receiver(this::lookForStrangers);

  /** The receiver's name for each subscription, by its code. */
  final Map<String, String> subscribers = new HashMap<>();

  final Api admin;
  final ChangeReader feed;
  final URI inbox;

  private final String key;
  private final List<URI> gateways;
  private final List<String> rules = new ArrayList<>();

  /** An answer, and whether an earlier try may have been carried out. */
  record Answer(Reply reply, boolean retried) {}

  Tenant(String key, List<URI> gateways) throws IOException {
    this.key = key;
    this.gateways = gateways;
    admin = RunningSystem.anonymous().as(key);
    feed = new ChangeReader(admin);
    inbox = URI.create(admin.post("/api/v1/inbox/access", Map.of()).expect(200).text("url"));
    long days = ChronoUnit.DAYS.between(CUTOFF, LocalDate.now(ZoneOffset.UTC));
    admin.put("/api/v1/retention", Map.of("incidentDays", days)).expect(200);
    subscribe("all", EVENTS, "low");
    subscribe("critical", List.of("incident.created"), "critical");
    List<String> users = Together.run(TEAMS, this::newResponder);
    IntStream.range(0, TEAMS).forEach(team -> putOnCall(team, users));
  }

  static int userOf(int team, int step) {
    return (team + step) % TEAMS;
  }

  /** On one of three days, so that writers collide. The days move on, as they do in use. */
  static String someTime(int operation, Random random) {
    return FIRST_DAY.plusDays((operation / 1000 + random.nextInt(3)) % DAYS) + "T12:00:00Z";
  }

  /** Retries as a careful caller would, each time at any gateway. */
  Answer call(Function<Api, Reply> request) {
    var tries = new AtomicInteger();
    Reply last =
        await()
            .atMost(Duration.ofMinutes(5))
            .pollInSameThread()
            .pollInterval(Duration.ofMillis(200))
            .ignoreException(UncheckedIOException.class)
            .until(
                () -> {
                  tries.incrementAndGet();
                  URI gateway = gateways.get(ThreadLocalRandom.current().nextInt(gateways.size()));
                  return request.apply(Api.at(gateway).as(key));
                },
                reply -> reply.status() != 503);
    lookForStrangers(last.body());
    return new Answer(last, tries.get() > 1);
  }

  /** The address of the list of all its incidents. */
  String incidents(String filter) {
    return "/api/v1/incidents?limit=1000&to=" + FIRST_DAY.plusDays(DAYS) + filter;
  }

  /** Leaves the workspace quiet, as other tests may use it. */
  @Override
  public void close() {
    rules.forEach(rule -> admin.delete(rule).expect(204));
    admin.put("/api/v1/retention", Map.of()).expect(200);
    receiver.close();
  }

  private void lookForStrangers(String text) {
    Marks.in(text)
        .filter(mark -> Marks.tenantOf(mark) != number)
        .forEach(
            mark -> history.surprises.add("Text crossed a workspace: " + mark + " in " + text));
  }

  private void subscribe(String name, List<String> events, String severity) {
    var subscription =
        Map.of(
            "channel",
            "webhook",
            "target",
            receiver.url(name),
            "events",
            events,
            "minSeverity",
            severity);
    String code = admin.post("/api/v1/subscriptions", subscription).expect(201).text("code");
    subscribers.put(code, name);
    rules.add("/api/v1/subscriptions/" + code);
  }

  private String newResponder(int index) {
    User user = RunningSystem.newUser(admin, "responder");
    var contact = Map.of("channel", "webhook", "target", receiver.url(Integer.toString(index)));
    user.api().post("/api/v1/contacts", contact).expect(201);
    return user.code();
  }

  private void putOnCall(int team, List<String> users) {
    var layer =
        Map.of("users", List.of(users.get(team)), "start", "2020-01-06T09:00", "every", "P7D");
    var rota = Map.of("name", "Team " + team, "zone", "UTC", "layers", List.of(layer));
    String schedule = admin.post("/api/v1/schedules", rota).expect(201).text("code");
    List<Object> steps = new ArrayList<>();
    for (int minutes : WAIT_MINUTES) {
      var target =
          steps.isEmpty()
              ? Map.of("schedule", schedule)
              : Map.of("user", users.get(userOf(team, steps.size())));
      steps.add(Map.of("targets", List.of(target), "waitMinutes", minutes));
    }
    var match = Map.of("category", "paged", "attributes", Map.of("team", Integer.toString(team)));
    var policy = Map.of("name", "Team " + team, "match", match, "steps", steps);
    rules.add(
        "/api/v1/policies/" + admin.post("/api/v1/policies", policy).expect(201).text("code"));
  }
}
