package io.tablero.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpMessage;
import org.apache.hc.core5.http.impl.bootstrap.HttpServer;
import org.apache.hc.core5.http.impl.bootstrap.ServerBootstrap;
import org.apache.hc.core5.http.io.HttpRequestHandler;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.entity.InputStreamEntity;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.jspecify.annotations.Nullable;

/** Stands in front of a store, and misbehaves as Azure may, or worse. */
public final class FaultProxy implements AutoCloseable {

  private static final Pattern CONTINUATION =
      Pattern.compile("[?&](Next(?:Partition|Row)Key)=([^&]*)");

  /** The token of an empty first page. The store never sees it. */
  private static final String FROM_THE_START = "NextPartitionKey=start";

  private static final Set<String> HOP_HEADERS =
      Set.of("host", "connection", "content-length", "transfer-encoding", "keep-alive", "expect");

  private static final int MAX_CONNECTIONS = 1000;
  private static final int LATE_SECONDS = 5;
  private static final String MESSAGE_RECEIPT =
      "<QueueMessagesList><QueueMessage><MessageId>none</MessageId></QueueMessage></QueueMessagesList>";

  /** One of an account's endpoints. */
  public enum Service {
    TABLE,
    QUEUE,
    BLOB
  }

  /** What becomes of a request. */
  public enum Fault {
    NONE,
    /** 503, and the store never sees it. */
    BUSY,
    /** 507, as the embedded store refuses a write on a full disk. */
    DISK_FULL,
    /** 409, as Azure answers the creation of a table that was just deleted. */
    BEING_DELETED,
    /** The store carries it out, and the connection closes without a reply. */
    LOST_REPLY,
    /** It is passed on after a fifth of a second. */
    DELAY,
    /** A query gets no rows, and a token for the place at which it stood. */
    EMPTY_PAGE,
    /** The store carries it out twice. */
    REPEATED,
    /** A new message, or a write of one row, is acknowledged, and the store never sees it. */
    LOST,
    /** Like {@link #LOST}, but it arrives seconds later, behind those that followed it. */
    LATE
  }

  /** A request, for a plan to judge. */
  public record Request(Service service, String method, String uri, String body) {
    public boolean writes() {
      return !method.equals("GET") && !method.equals("HEAD");
    }

    public boolean queries() {
      return service == Service.TABLE && !writes() && uri.contains("()");
    }

    public boolean continuesQuery() {
      return CONTINUATION.matcher(uri).find();
    }

    public boolean sendsMessage() {
      return service == Service.QUEUE && method.equals("POST");
    }
  }

  private final CloseableHttpClient client =
      HttpClients.createMinimal(
          PoolingHttpClientConnectionManagerBuilder.create()
              .setMaxConnTotal(MAX_CONNECTIONS)
              .setMaxConnPerRoute(MAX_CONNECTIONS)
              .setDefaultConnectionConfig(
                  ConnectionConfig.custom()
                      .setValidateAfterInactivity(TimeValue.ofSeconds(1))
                      .build())
              .build());
  private final ScheduledExecutorService later = Executors.newSingleThreadScheduledExecutor();
  private final List<HttpServer> servers = new ArrayList<>();
  private final String connectionString;
  private volatile Function<Request, Fault> plan = request -> Fault.NONE;
  private volatile BiFunction<Request, String, String> tampering = (request, body) -> body;
  private volatile UnaryOperator<String> rewriting = body -> body;

  /** In front of the tables alone. */
  public FaultProxy(String storeConnectionString) {
    this(storeConnectionString, EnumSet.of(Service.TABLE));
  }

  public FaultProxy(String storeConnectionString, Set<Service> services) {
    String rerouted = storeConnectionString;
    for (Service service : services) {
      Matcher endpoint =
          Pattern.compile("(?i)(?<=" + service + "Endpoint=)http://[^/]+").matcher(rerouted);
      int port = listen(service, endpoint.results().findFirst().orElseThrow().group());
      rerouted = endpoint.replaceFirst("http://127.0.0.1:" + port);
    }
    connectionString = rerouted;
  }

  /** The store's connection string, with its services going through this proxy. */
  public String connectionString() {
    return connectionString;
  }

  public void plan(Function<Request, Fault> faults) {
    plan = faults;
  }

  /** Hits the next matching request only. The result turns true when that has happened. */
  public AtomicBoolean once(Fault fault, Predicate<Request> matches) {
    var hit = new AtomicBoolean();
    plan(request -> matches.test(request) && hit.compareAndSet(false, true) ? fault : Fault.NONE);
    return hit;
  }

  /** Edits the body of a table's replies, for a test that must break what the client relies on. */
  public void tamper(BiFunction<Request, String, String> edit) {
    tampering = edit;
  }

  /** Edits the body of the requests to tables. */
  public void rewrite(UnaryOperator<String> edit) {
    rewriting = edit;
  }

  public void behave() {
    plan(request -> Fault.NONE);
  }

  @Override
  public void close() {
    servers.forEach(server -> server.close(CloseMode.IMMEDIATE));
    client.close(CloseMode.IMMEDIATE);
    later.shutdownNow();
  }

  /** The JDK's server would capitalise headers, and the SDK then overlooks a blob's metadata. */
  private int listen(Service service, String store) {
    HttpRequestHandler handler =
        (received, reply, context) -> {
          byte[] body = bytes(received.getEntity());
          var request =
              new Request(
                  service, received.getMethod(), received.getPath(), new String(body, UTF_8));
          var copy =
              new BasicClassicHttpRequest(
                  request.method(),
                  HttpHost.create(URI.create(store)),
                  request.uri().replace(FROM_THE_START, ""));
          copy.setHeaders(endToEnd(received));
          if (received.getEntity() != null) {
            byte[] sent =
                service == Service.TABLE ? rewriting.apply(request.body()).getBytes(UTF_8) : body;
            copy.setEntity(new ByteArrayEntity(sent, null));
          }
          inject(plan.apply(request), request, copy, reply);
        };
    HttpServer server =
        ServerBootstrap.bootstrap()
            .setLocalAddress(InetAddress.getLoopbackAddress())
            .setSocketConfig(SocketConfig.custom().setBacklogSize(MAX_CONNECTIONS).build())
            .setRequestRouter((request, context) -> handler)
            .create();
    try {
      server.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    servers.add(server);
    return server.getLocalPort();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A late message that fails is a lost one.
  private void inject(
      Fault fault, Request request, ClassicHttpRequest copy, ClassicHttpResponse reply)
      throws IOException {
    switch (fault) {
      case NONE -> pass(request, copy, reply);
      case BUSY -> refuse(request, reply, 503, "ServerBusy");
      case DISK_FULL -> refuse(request, reply, 507, "InsufficientStorage");
      case BEING_DELETED -> refuse(request, reply, 409, "TableBeingDeleted");
      case LOST_REPLY -> throw new IOException("Dropped a reply with the status " + send(copy));
      case DELAY -> {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
        pass(request, copy, reply);
      }
      case EMPTY_PAGE -> {
        if (request.queries()) {
          emptyPage(request, reply);
        } else {
          pass(request, copy, reply);
        }
      }
      case REPEATED -> {
        send(copy);
        pass(request, copy, reply);
      }
      case LOST -> acknowledge(request, reply);
      case LATE -> {
        acknowledge(request, reply);
        later.schedule(() -> send(copy), LATE_SECONDS, TimeUnit.SECONDS);
      }
    }
  }

  private void pass(Request request, ClassicHttpRequest copy, ClassicHttpResponse reply)
      throws IOException {
    try (ClassicHttpResponse answer =
        client.executeOpen(
            new HttpHost(copy.getScheme(), copy.getAuthority()), fresh(copy), null)) {
      reply.setCode(answer.getCode());
      reply.setHeaders(endToEnd(answer));
      byte[] body = bytes(answer.getEntity());
      if (request.service() == Service.TABLE) {
        body = tampering.apply(request, new String(body, UTF_8)).getBytes(UTF_8);
      }
      Header size = answer.getFirstHeader("Content-Length");
      if (request.method().equals("HEAD") && size != null) {
        reply.setEntity(
            new InputStreamEntity(
                InputStream.nullInputStream(), Long.parseLong(size.getValue()), null));
      } else if (body.length > 0) {
        reply.setEntity(new ByteArrayEntity(body, null));
      }
    }
  }

  private int send(ClassicHttpRequest copy) throws IOException {
    return client.execute(fresh(copy), ClassicHttpResponse::getCode);
  }

  /** The client adds headers to what it sends, and then refuses to send that again. */
  private static ClassicHttpRequest fresh(ClassicHttpRequest request) {
    return ClassicRequestBuilder.copy(request).build();
  }

  private static void acknowledge(Request request, ClassicHttpResponse reply) {
    reply.setCode(request.sendsMessage() ? 201 : 204);
    if (request.sendsMessage()) {
      reply.setEntity(new StringEntity(MESSAGE_RECEIPT, ContentType.APPLICATION_XML));
    }
  }

  private static void emptyPage(Request request, ClassicHttpResponse reply) {
    String place = request.continuesQuery() ? URI.create(request.uri()).getQuery() : FROM_THE_START;
    CONTINUATION
        .matcher("?" + place)
        .results()
        .forEach(token -> reply.setHeader("x-ms-continuation-" + token.group(1), token.group(2)));
    reply.setEntity(new StringEntity("{\"value\":[]}", ContentType.APPLICATION_JSON));
  }

  private static void refuse(Request request, ClassicHttpResponse reply, int status, String code) {
    String error = "{\"odata.error\":{\"code\":\"%s\",\"message\":{\"value\":\"Injected\"}}}";
    reply.setCode(status);
    reply.setHeader("x-ms-error-code", code);
    if (request.service() == Service.TABLE) {
      reply.setEntity(new StringEntity(error.formatted(code), ContentType.APPLICATION_JSON));
    }
  }

  private static byte[] bytes(@Nullable HttpEntity entity) throws IOException {
    return entity == null ? new byte[0] : EntityUtils.toByteArray(entity);
  }

  private static Header[] endToEnd(HttpMessage message) {
    return Stream.of(message.getHeaders())
        .filter(header -> !HOP_HEADERS.contains(header.getName().toLowerCase(Locale.ROOT)))
        .toArray(Header[]::new);
  }
}
