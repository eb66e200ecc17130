package io.tablero.loader.imports;

import io.tablero.loader.client.GatewayClient;
import io.tablero.loader.terminal.Failure;
import io.tablero.loader.terminal.OutputFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The rows that a finished job rejected. */
record Rejects(GatewayClient gateway, String imports, ImportJob job) {

  void saveTo(OutputFile file) throws InterruptedException {
    try (InputStream csv = gateway.download(route("rejects"))) {
      file.write(csv::transferTo);
    } catch (IOException e) {
      throw Failure.of("Cannot save the rejected rows of import " + job.id(), e);
    } catch (Failure e) {
      throw cannotFetch(e);
    }
  }

  List<String> firstReasons(int limit) throws InterruptedException {
    try {
      return gateway
          .read(route("reasons"))
          .path("items")
          .valueStream()
          .limit(limit)
          .map(row -> "line " + row.path("line").asLong() + ": " + row.path("reason").asString())
          .toList();
    } catch (Failure e) {
      throw cannotFetch(e);
    }
  }

  private String route(String name) {
    return imports + "/" + job.id() + "/" + name;
  }

  /** Rows were written by now, so a refusal here must not end the command as "nothing written". */
  private static Failure cannotFetch(Failure cause) {
    return Failure.of("Cannot fetch the rejected rows: " + cause.getMessage());
  }
}
