package io.tablero.systemtests.stress;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablero.testing.Api;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;

/**
 * A client on a bad line: it sends or reads a little when it is told to, and the rest at the end.
 */
final class SlowClient implements AutoCloseable {

  private final Socket socket = new Socket();
  private final byte[] body;
  private int sent;

  /** Sends the request's head. It speaks HTTP/1.0, so that the reply ends with the connection. */
  SlowClient(Api api, String methodAndPath, String body) throws IOException {
    this.body = body.getBytes(UTF_8);
    socket.setReceiveBufferSize(4096);
    socket.setSoTimeout(120_000);
    socket.connect(new InetSocketAddress(api.base().getHost(), api.base().getPort()));
    String head =
        "%s HTTP/1.0\r\nHost: localhost\r\nAuthorization: %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n"
            .formatted(methodAndPath, api.headers().get("Authorization"), this.body.length);
    socket.getOutputStream().write(head.getBytes(UTF_8));
  }

  /** Sends one more byte, but never the last. */
  void trickle() throws IOException {
    if (sent < body.length - 1) {
      socket.getOutputStream().write(body[sent++]);
    }
  }

  /** Returns the reply's status, and leaves its body unread. */
  int finish() throws IOException {
    socket.getOutputStream().write(body, sent, body.length - sent);
    return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
