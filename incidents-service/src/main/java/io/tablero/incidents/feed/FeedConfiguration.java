package io.tablero.incidents.feed;

import io.tablero.contracts.events.Event;
import io.tablero.contracts.events.IncidentChanged;
import io.tablero.contracts.incidents.IncidentCode;
import io.tablero.defaults.security.ServiceClients;
import io.tablero.incidents.IncidentsSettings;
import io.tablero.incidents.feed.ConsumerWakeUp.ConsumerApi;
import io.tablero.storage.Code;
import io.tablero.storage.Storage;
import io.tablero.storage.WorkQueue;
import io.tablero.storage.feed.EventMapping;
import io.tablero.storage.feed.Feed;
import io.tablero.storage.feed.FeedNotifier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import tools.jackson.databind.json.JsonMapper;

@Configuration(proxyBeanMethods = false)
class FeedConfiguration {

  private static final Duration WAKE_UP_TIMEOUT = Duration.ofSeconds(2);

  private static final EventMapping<Event> EVENTS =
      EventMapping.<Event>of(
              json -> Event.read(JsonMapper.shared().readTree(json)),
              JsonMapper.shared()::writeValueAsString,
              Event::at)
          .erasable(
              FeedConfiguration::incidentOf,
              event -> event instanceof IncidentChanged change ? change.erased() : event);

  @Bean
  ConsumerQueues consumerQueues(
      Storage storage, IncidentsSettings settings, ServiceClients clients) {
    List<WorkQueue> queues = new ArrayList<>();
    settings
        .consumers()
        .forEach(
            (name, consumer) -> {
              Storage account =
                  consumer.storage() == null ? storage : storage.at(consumer.storage());
              WorkQueue queue = account.sendOnlyQueue(name + "-events", consumer.shards());
              if (!consumer.urls().isEmpty()) {
                queue.onSend(
                    new ConsumerWakeUp(
                        clients.create(ConsumerApi.class, name, consumer.urls(), WAKE_UP_TIMEOUT)));
              }
              queues.add(queue);
            });
    return new ConsumerQueues(queues);
  }

  @Bean
  Feed<Event> feed(Storage storage, IncidentsSettings settings, ConsumerQueues consumers) {
    var notifier = new FeedNotifier(consumers.all(), settings.eventsPerNotice());
    return new Feed<>(storage.table("incidentfeed"), settings.feedShards(), EVENTS, notifier);
  }

  /** Nothing for an import's event, which holds no incident. */
  private static Optional<Code> incidentOf(Event event) {
    return event instanceof IncidentChanged change
        ? Optional.of(Code.parse(IncidentCode.PREFIX, change.code()))
        : Optional.empty();
  }
}
