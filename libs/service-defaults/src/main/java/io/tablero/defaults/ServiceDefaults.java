package io.tablero.defaults;

import com.azure.identity.ManagedIdentityCredentialBuilder;
import io.tablero.defaults.audit.AuditDefaults;
import io.tablero.defaults.bulkhead.PageBulkhead;
import io.tablero.defaults.errors.ErrorDefaults;
import io.tablero.defaults.metrics.MetricsDefaults;
import io.tablero.defaults.openapi.OpenApiDefaults;
import io.tablero.defaults.security.SecurityDefaults;
import io.tablero.defaults.web.MergePatchDefaults;
import io.tablero.defaults.web.WebDefaults;
import io.tablero.defaults.workspaces.WorkspaceDefaults;
import io.tablero.storage.Storage;
import java.time.Clock;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/**
 * Gives every service the same storage connection, workspaces, errors, JSON rules, security, audit
 * log, OpenAPI and metrics.
 */
@AutoConfiguration
@EnableConfigurationProperties(ServiceSettings.class)
@Import({
  ErrorDefaults.class,
  WebDefaults.class,
  PageBulkhead.class,
  MergePatchDefaults.class,
  SecurityDefaults.class,
  WorkspaceDefaults.class,
  AuditDefaults.class,
  OpenApiDefaults.class,
  MetricsDefaults.class
})
public class ServiceDefaults {

  @Bean
  @ConditionalOnMissingBean
  Clock clock() {
    return Clock.systemUTC();
  }

  @Bean
  @ConditionalOnMissingBean
  Storage storage(
      ServiceSettings settings, @Value("${spring.application.name:service}") String name) {
    String service = name.replaceAll("-service$|-", "");
    return Storage.connect(
            settings.storage(),
            settings.namePrefix(),
            () ->
                new ManagedIdentityCredentialBuilder()
                    .clientId(settings.identityClientId())
                    .build())
        .byWorkspace(service)
        .withJournal(service + "journal");
  }
}
