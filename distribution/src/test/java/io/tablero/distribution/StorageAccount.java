package io.tablero.distribution;

import com.azure.core.util.Context;
import com.azure.data.tables.TableServiceClient;
import com.azure.data.tables.TableServiceClientBuilder;
import com.azure.data.tables.models.TableEntity;
import com.azure.storage.blob.BlobServiceClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.queue.QueueServiceClient;
import com.azure.storage.queue.QueueServiceClientBuilder;
import com.azure.storage.queue.models.QueuesSegmentOptions;
import io.tablero.testing.StoredText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** The deployment's storage, seen past the services. */
final class StorageAccount {
  private final String connection;
  private final TableServiceClient tables;
  private final QueueServiceClient queues;
  private final BlobServiceClient blobs;

  StorageAccount(String connection) {
    this.connection = connection;
    tables = new TableServiceClientBuilder().connectionString(connection).buildClient();
    queues = new QueueServiceClientBuilder().connectionString(connection).buildClient();
    blobs = new BlobServiceClientBuilder().connectionString(connection).buildClient();
  }

  /** How many rows, messages or blobs there are, under names such as {@code table users}. */
  Map<String, Long> inventory() {
    Map<String, Long> counts = new TreeMap<>();
    queueLengths().forEach((name, length) -> counts.put("queue " + name, length));
    for (var table : tables.listTables()) {
      var rows = tables.getTableClient(table.getName()).listEntities();
      counts.put("table " + table.getName(), rows.stream().count());
    }
    for (var container : blobs.listBlobContainers()) {
      var files = blobs.getBlobContainerClient(container.getName()).listBlobs();
      counts.put("container " + container.getName(), files.stream().count());
    }
    return counts;
  }

  Map<String, Long> queueLengths() {
    Map<String, Long> lengths = new TreeMap<>();
    // Otherwise the SDK sends an empty "include", which Azurite refuses.
    var withMetadata = new QueuesSegmentOptions().setIncludeMetadata(true);
    for (var queue : queues.listQueues(withMetadata, null, Context.NONE)) {
      var properties = queues.getQueueClient(queue.getName()).getProperties();
      lengths.put(queue.getName(), properties.getApproximateMessagesCountLong());
    }
    return lengths;
  }

  /** Where the text is, by the names of {@link #inventory}. Hidden messages cannot be read. */
  Set<String> holding(String text) {
    Set<String> places = new TreeSet<>();
    StoredText.forEach(
        connection,
        (place, content) -> {
          if (content.contains(text)) {
            places.add(place);
          }
        });
    return places;
  }

  boolean hasStagedBlocks(String container, String prefix) {
    var uncommittedToo =
        new ListBlobsOptions()
            .setPrefix(prefix)
            .setDetails(new BlobListDetails().setRetrieveUncommittedBlobs(true));
    return blobs.getBlobContainerClient(container).listBlobs(uncommittedToo, null).stream()
        .findAny()
        .isPresent();
  }

  /** Takes each table's entities as the service's JSON gives them. */
  void insert(Path file) {
    JsonMapper.shared()
        .readValue(file, new TypeReference<Map<String, List<Map<String, Object>>>>() {})
        .forEach(
            (table, rows) ->
                rows.forEach(
                    row -> {
                      var entity =
                          new TableEntity(
                              (String) row.get("PartitionKey"), (String) row.get("RowKey"));
                      entity.getProperties().putAll(row);
                      tables.getTableClient(table).createEntity(entity);
                    }));
  }

  /** The stored subscriptions name a port that these tests do not own. */
  void sendWebhooksTo(String url) {
    var subscriptions = tables.getTableClient("subscriptions");
    for (TableEntity row : subscriptions.listEntities()) {
      if (row.getProperty("Target") != null) {
        subscriptions.updateEntity(
            new TableEntity(row.getPartitionKey(), row.getRowKey()).addProperty("Target", url));
      }
    }
  }

  /** An import's rejected rows are deleted once their blob is 30 days old. */
  void touchBlobs() {
    for (var item : blobs.listBlobContainers()) {
      var container = blobs.getBlobContainerClient(item.getName());
      for (var file : container.listBlobs()) {
        var blob = container.getBlobClient(file.getName());
        blob.setMetadata(blob.getProperties().getMetadata());
      }
    }
  }
}
