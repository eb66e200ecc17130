package io.tablero.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.core.util.Context;
import com.azure.data.tables.TableServiceClientBuilder;
import com.azure.data.tables.models.TableEntity;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.queue.QueueServiceClientBuilder;
import com.azure.storage.queue.models.QueuesSegmentOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.function.BiConsumer;
import java.util.zip.InflaterOutputStream;

/** Everything that an account holds, read past the services. Hidden messages cannot be read. */
public final class StoredText {

  private StoredText() {}

  /** Gives each row, blob and message after its place, such as {@code table users}. */
  public static void forEach(String connection, BiConsumer<String, String> action) {
    var tables = new TableServiceClientBuilder().connectionString(connection).buildClient();
    for (var table : tables.listTables()) {
      for (var row : tables.getTableClient(table.getName()).listEntities()) {
        action.accept("table " + table.getName(), textOf(row));
      }
    }
    var blobs = new BlobServiceClientBuilder().connectionString(connection).buildClient();
    for (var item : blobs.listBlobContainers()) {
      var container = blobs.getBlobContainerClient(item.getName());
      for (var file : container.listBlobs()) {
        String content = container.getBlobClient(file.getName()).downloadContent().toString();
        action.accept("container " + item.getName(), file.getName() + content);
      }
    }
    var queues = new QueueServiceClientBuilder().connectionString(connection).buildClient();
    // Otherwise the SDK sends an empty "include", which Azurite refuses.
    var withMetadata = new QueuesSegmentOptions().setIncludeMetadata(true);
    for (var queue : queues.listQueues(withMetadata, null, Context.NONE)) {
      var client = queues.getQueueClient(queue.getName());
      for (var message : client.peekMessages(32, null, Context.NONE)) {
        byte[] body = Base64.getDecoder().decode(message.getBody().toBytes());
        action.accept("queue " + queue.getName(), new String(body, UTF_8));
      }
    }
  }

  /** Long text is stored deflated, in binary properties. */
  private static String textOf(TableEntity row) {
    var text = new StringBuilder(row.getProperties().toString());
    for (String name : row.getProperties().keySet()) {
      if (name.endsWith("_0")) {
        var joined = new ByteArrayOutputStream();
        try (var inflating = new InflaterOutputStream(joined)) {
          String stem = name.substring(0, name.length() - 1);
          for (int n = 0; row.getProperty(stem + n) instanceof byte[] piece; n++) {
            inflating.write(piece);
          }
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        text.append(joined.toString(UTF_8));
      }
    }
    return text.toString();
  }
}
