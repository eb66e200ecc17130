package io.tablero.launcher.account;

import com.azure.core.http.policy.FixedDelayOptions;
import com.azure.core.http.policy.RetryOptions;
import com.azure.data.tables.TableServiceClientBuilder;
import com.azure.identity.AzureCliCredentialBuilder;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.queue.QueueServiceClientBuilder;
import io.tablero.loader.terminal.Failure;
import io.tablero.storage.Account;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** The queues, tables and containers of one account. They are not read as of one moment. */
public final class AccountCopy {
  /** Work before the rows that record it as done, and rows before the blobs that they name. */
  private final List<ServiceCopy> services;

  /**
   * Makes no request yet.
   *
   * @param setting a connection string, or a table endpoint to sign in to as the Azure CLI's user
   * @param messages told of whatever is left out
   */
  public AccountCopy(String setting, Consumer<String> messages) {
    try {
      var account = new Account(setting, () -> new AzureCliCredentialBuilder().build());
      services =
          List.of(
              new QueueCopy(
                  account.open("queue", new QueueServiceClientBuilder()).buildClient(), messages),
              new TableCopy(
                  account
                      .open("table", new TableServiceClientBuilder())
                      // TableCopy retries by itself, to know of each attempt that may have landed.
                      .retryOptions(new RetryOptions(new FixedDelayOptions(0, Duration.ZERO)))
                      .buildClient()),
              new ContainerCopy(
                  account.open("blob", new BlobServiceClientBuilder()).buildClient(), messages));
    } catch (RuntimeException mayQuoteTheKey) {
      throw Failure.refused(
          "TABLERO_STORAGE must be a connection string for tables, queues and blobs, or an"
              + " endpoint like https://ACCOUNT.table.core.windows.net");
    }
  }

  /**
   * Takes what is named with the prefix. Azure's own, such as {@code $logs}, cannot be restored.
   */
  public void save(String prefix, ZipOutputStream zip) throws IOException {
    int saved = 0;
    try {
      for (ServiceCopy service : services) {
        for (String name : service.names()) {
          if (name.startsWith(prefix) && !name.startsWith("$")) {
            service.save(name, zip);
            saved++;
          }
        }
      }
    } catch (RuntimeException e) {
      throw Failure.of("Cannot read the storage account", e);
    }
    if (saved == 0) {
      throw Failure.refused(
          "There is no data in the storage account to back up."
              + (prefix.isEmpty() ? "" : " No name starts with " + prefix + "."));
    }
  }

  /** Writes nothing if the account has data under any of the file's names. */
  public void restore(Path file) throws IOException {
    try (var zip = new ZipFile(file.toFile())) {
      requireEmpty(zip);
      try {
        for (ServiceCopy service : services) {
          for (String name : saved(service, zip).toList()) {
            service.restore(name, zip);
          }
        }
      } catch (IOException | RuntimeException e) {
        throw Failure.of("The restore stopped. Delete what it wrote before you repeat it", e);
      }
    }
  }

  private void requireEmpty(ZipFile zip) {
    List<String> inUse;
    try {
      inUse = services.stream().flatMap(service -> inUse(service, zip)).toList();
    } catch (RuntimeException e) {
      throw Failure.of("Cannot read the storage account", e);
    }
    if (!inUse.isEmpty()) {
      throw Failure.refused(
          "The storage account is not empty. Use another, or stop the services and delete these: "
              + String.join(", ", inUse));
    }
  }

  private static Stream<String> inUse(ServiceCopy service, ZipFile zip) {
    Set<String> existing = Set.copyOf(service.names());
    return saved(service, zip)
        .filter(name -> existing.contains(name) && !service.isEmpty(name))
        .map(service::entry);
  }

  private static Stream<String> saved(ServiceCopy service, ZipFile zip) {
    String folder = service.entry("");
    return zip.stream()
        .map(ZipEntry::getName)
        .filter(entry -> entry.startsWith(folder))
        .map(entry -> entry.substring(folder.length()));
  }
}
