package io.tablero.notifications.feed;

import io.tablero.contracts.events.ChangeType;
import io.tablero.contracts.events.Event;
import io.tablero.contracts.events.FeedNotice;
import io.tablero.contracts.events.ImportEnded;
import io.tablero.contracts.events.ImportNotice;
import io.tablero.contracts.events.IncidentChanged;
import io.tablero.defaults.ServiceSettings;
import io.tablero.notifications.delivery.FanOut;
import io.tablero.notifications.delivery.NotificationErasure;
import io.tablero.notifications.escalation.Escalations;
import io.tablero.notifications.paging.PagingEvents;
import io.tablero.notifications.subscription.IncidentEvent;
import io.tablero.notifications.subscription.Subscription;
import io.tablero.notifications.subscription.Subscriptions;
import io.tablero.notifications.upstream.IncidentsApi;
import io.tablero.notifications.upstream.UsersApi;
import io.tablero.telemetry.Traces;
import java.util.List;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Reads the range of the change feed that a notice names, and acts on its events. */
@Component
public final class FeedNoticeHandler {

  /**
   * Starts a queued message of an earlier release, which kept the end of an import off the feed.
   */
  private static final String IMPORT_NOTICE = "import ";

  private final Subscriptions subscriptions;
  private final IncidentsApi incidents;
  private final UsersApi users;
  private final FanOut fanOut;
  private final Escalations escalations;
  private final PagingEvents paging;
  private final NotificationErasure erasure;
  private final FeedCheckpoints checkpoints;
  private final Traces traces;
  private final String publicUrl;

  FeedNoticeHandler(
      Subscriptions subscriptions,
      IncidentsApi incidents,
      UsersApi users,
      FanOut fanOut,
      Escalations escalations,
      PagingEvents paging,
      NotificationErasure erasure,
      FeedCheckpoints checkpoints,
      Traces traces,
      ServiceSettings settings) {
    this.subscriptions = subscriptions;
    this.incidents = incidents;
    this.users = users;
    this.fanOut = fanOut;
    this.escalations = escalations;
    this.paging = paging;
    this.erasure = erasure;
    this.checkpoints = checkpoints;
    this.traces = traces;
    this.publicUrl = settings.publicUrl();
  }

  /** Handles a message of the events queue. */
  public void handle(String message) {
    if (message.startsWith(IMPORT_NOTICE)) {
      String json = message.substring(IMPORT_NOTICE.length());
      announce(subscriptions.all(), JsonMapper.shared().readValue(json, ImportNotice.class));
      return;
    }
    FeedNotice notice = JsonMapper.shared().readValue(message, FeedNotice.class);
    List<Subscription> subscribers = subscriptions.all();
    boolean notifies = !subscribers.isEmpty() || erasure.hasNotifications();
    boolean pages = paging.areWanted();
    List<Event> feed = notifies || pages ? incidents.events(notice) : List.of();
    if (pages) {
      paging.handle(feed);
    }
    if (notifies) {
      erasure.eraseDeletedIn(feed);
      List<IncidentEvent> events = notifiable(feed);
      traces.inEach(
          "fan out",
          events.stream().map(IncidentEvent::traceparent),
          () -> fanOut.queueNotifications(subscribers, events));
      for (Subscription subscriber : subscribers) {
        events.forEach(event -> escalations.start(subscriber, event));
      }
      for (Event event : feed) {
        if (event instanceof ImportEnded ended) {
          announce(subscribers, ended.job());
        }
      }
    }
    checkpoints.markHandled(notice);
  }

  private void announce(List<Subscription> subscribers, ImportNotice ended) {
    fanOut.queueNotifications(subscribers, List.of(IncidentEvent.of(ended, publicUrl)));
  }

  /**
   * Imported rows and retention notify nobody, and of a deleted incident only the deletion is news.
   */
  private List<IncidentEvent> notifiable(List<Event> feed) {
    return feed.stream()
        .filter(IncidentChanged.class::isInstance)
        .map(IncidentChanged.class::cast)
        .filter(change -> !change.actor().equals(Event.RETENTION))
        .filter(change -> change.incident() != null || change.is(ChangeType.DELETED))
        .map(change -> IncidentEvent.of(change, actorName(change), publicUrl))
        .toList();
  }

  private String actorName(IncidentChanged change) {
    return change.actorName() == null ? users.name(change.actor()) : change.actorName();
  }
}
