package io.tablero.storage;

import com.azure.core.client.traits.ConnectionStringTrait;
import com.azure.core.client.traits.EndpointTrait;
import com.azure.core.client.traits.TokenCredentialTrait;
import com.azure.core.credential.TokenCredential;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a storage account is, and how to prove who is asking. It is for a tool that needs the SDK's
 * own clients; a service starts at {@link Storage}.
 */
public final class Account {
  private static final Pattern TABLE_ENDPOINT =
      Pattern.compile("https://[a-z0-9]+\\.table\\.[a-z0-9.-]+/?");

  private final String setting;
  private final @Nullable TokenCredential identity;

  /**
   * Makes no request.
   *
   * @param setting a connection string, or the account's table endpoint
   * @param identity asked only for an endpoint, because a real one may probe the cloud's metadata
   *     address
   */
  public Account(String setting, Supplier<TokenCredential> identity) {
    boolean endpoint = setting.startsWith("https:") || setting.startsWith("http:");
    if (endpoint && !TABLE_ENDPOINT.matcher(setting).matches()) {
      throw new IllegalArgumentException(
          "A storage endpoint must look like https://ACCOUNT.table.core.windows.net");
    }
    this.setting = setting;
    this.identity = endpoint ? identity.get() : null;
  }

  boolean usesIdentity() {
    return identity != null;
  }

  /** Points a client's builder at the {@code table}, {@code queue} or {@code blob} service. */
  public <B extends ConnectionStringTrait<B> & EndpointTrait<B> & TokenCredentialTrait<B>> B open(
      String service, B builder) {
    return identity == null
        ? builder.connectionString(setting)
        : builder
            .endpoint(setting.replaceFirst("\\.table\\.", "." + service + "."))
            .credential(identity);
  }
}
