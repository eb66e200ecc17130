package io.tablero.systemtests;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tablero.testing.Api;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Webhook contacts on loopback, which keep every attempt at a page. */
public final class Pager implements AutoCloseable {

  private final List<Attempt> attempts = new CopyOnWriteArrayList<>();
  private final HttpServer server;
  private volatile boolean answers = true;

  private record Attempt(String incident, String path, String id) {}

  public Pager() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    server.createContext("/", this::receive);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Has the user paged here, under this name. */
  public void addContact(Api user, String name) {
    user.post("/api/v1/contacts", Map.of("channel", "webhook", "target", url() + "/" + name))
        .expect(201);
  }

  /** While false, a request is read and then left hanging. */
  public void answer(boolean answers) {
    this.answers = answers;
  }

  /** The {@code webhook-id} of each attempt. */
  public List<String> ids(String incident, String name) {
    return attempts.stream()
        .filter(attempt -> attempt.incident.equals(incident) && attempt.path.equals("/" + name))
        .map(Attempt::id)
        .toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void receive(HttpExchange exchange) throws IOException {
    JsonNode page = JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes());
    boolean answering = answers; // Read first, since a test changes it on seeing the attempt.
    attempts.add(
        new Attempt(
            page.at("/data/code").asString(""),
            exchange.getRequestURI().getPath(),
            exchange.getRequestHeaders().getFirst("webhook-id")));
    if (answering) {
      exchange.sendResponseHeaders(204, -1);
      exchange.close();
    }
  }
}
