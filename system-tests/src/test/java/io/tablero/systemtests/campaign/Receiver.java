package io.tablero.systemtests.campaign;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tablero.systemtests.ChangeReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A tenant's subscribers and contacts. It keeps what arrives, and now and then asks for a retry.
 */
final class Receiver implements AutoCloseable {

  /** A page, or a summary in its place. */
  record Page(int user, String id, boolean summary, Instant at) {}

  /** A page that its user means to acknowledge. */
  record Link(String code, String path) {}

  /** Every {@code webhook-id}, by the event's {@linkplain #name name}. */
  final Map<String, Set<String>> events = new ConcurrentHashMap<>();

  /** By the incident's code, in order of arrival. */
  final Map<String, List<Page>> pages = new ConcurrentHashMap<>();

  final Queue<Link> links = new ConcurrentLinkedQueue<>();

  private final AtomicInteger requests = new AtomicInteger();
  private final Consumer<String> reader;
  private final HttpServer server;

  Receiver(Consumer<String> reader) throws IOException {
    this.reader = reader;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    server.createContext("/", this::receive);
    server.start();
  }

  /** Such as "all incident.created CODE v1", or "all import.finished ID". */
  static String name(String subscriber, JsonNode payload) {
    JsonNode data = payload.path("data");
    String subject = data.has("code") ? ChangeReader.name(data) : data.path("id").asString("");
    return subscriber + " " + payload.path("type").asString() + " " + subject;
  }

  String url(String name) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + name;
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void receive(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      reader.accept(body);
      JsonNode payload = JsonMapper.shared().readTree(body);
      String name = exchange.getRequestURI().getPath().substring(1);
      String id = exchange.getRequestHeaders().getFirst("webhook-id");
      if (name.matches("\\d+")) {
        paged(Integer.parseInt(name), id, payload);
      } else if (requests.incrementAndGet() % 200 == 5) {
        exchange.sendResponseHeaders(500, -1);
        return;
      } else {
        events.computeIfAbsent(name(name, payload), first -> ConcurrentHashMap.newKeySet()).add(id);
      }
      exchange.sendResponseHeaders(204, -1);
    }
  }

  private void paged(int user, String id, JsonNode payload) {
    var page = new Page(user, id, payload.has("codes"), Instant.now());
    payload.path("codes").forEach(code -> add(code.asString(), page));
    if (payload.has("acknowledgeUrl")) {
      String code = payload.at("/data/code").asString();
      add(code, page);
      if (code.hashCode() % 2 == 0) {
        links.add(new Link(code, URI.create(payload.path("acknowledgeUrl").asString()).getPath()));
      }
    }
  }

  private void add(String code, Page page) {
    pages.computeIfAbsent(code, first -> new CopyOnWriteArrayList<>()).add(page);
  }
}
