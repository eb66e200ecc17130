package io.tablero.perf.rig;

import io.tablero.loader.client.Endpoint;
import io.tablero.loader.terminal.Failure;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The API below {@code /api/v1}. It never retries: any reply but a 2xx is a {@link Failure}. */
public record Api(Endpoint endpoint) {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  /** Replies are handled on the thread that reads them, which keeps the client's own time short. */
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).executor(Runnable::run).build();

  public JsonNode get(String path) {
    return send(endpoint.request(path));
  }

  public JsonNode post(String path, Object body) {
    return send("POST", path, body);
  }

  public JsonNode send(String method, String path, Object body) {
    return send(
        endpoint
            .request(path)
            .header("Content-Type", "application/json")
            .method(
                method, BodyPublishers.ofByteArray(JsonMapper.shared().writeValueAsBytes(body))));
  }

  /** Returns the new incident's code. */
  public String createIncident() {
    return post("/incidents", Map.of("title", "Water main burst")).path("code").asString();
  }

  /** Pages through a list to its end. The path already has a query. */
  public void forEachItem(String path, Consumer<JsonNode> action) {
    JsonNode page = get(path);
    page.path("items").forEach(action);
    while (page.hasNonNull("next")) {
      page = get(path + "&cursor=" + page.path("next").asString());
      page.path("items").forEach(action);
    }
  }

  /** Whether a lookup returns the incident that was asked for. */
  public boolean finds(StoredIncident incident) {
    JsonNode found = get("/incidents/" + incident.code());
    return found.path("code").asString().equals(incident.code())
        && found.path("externalId").asString().equals(incident.externalId());
  }

  private static JsonNode send(HttpRequest.Builder builder) {
    HttpRequest request = builder.timeout(TIMEOUT).build();
    try {
      HttpResponse<String> reply = HTTP.send(request, BodyHandlers.ofString());
      if (reply.statusCode() / 100 != 2) {
        throw Failure.of(request + " got " + reply.statusCode() + ": " + reply.body());
      }
      return JsonMapper.shared().readTree(reply.body());
    } catch (IOException e) {
      throw Failure.of(request + " got no reply", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.of("Interrupted.");
    }
  }
}
