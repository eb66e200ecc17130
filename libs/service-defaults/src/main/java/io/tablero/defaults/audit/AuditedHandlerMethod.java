package io.tablero.defaults.audit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.springframework.web.servlet.HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE;
import static org.springframework.web.servlet.HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE;

import io.tablero.defaults.security.Caller;
import io.tablero.defaults.security.Requires;
import io.tablero.defaults.security.Role;
import io.tablero.storage.Digest;
import io.tablero.storage.Idempotency;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.http.ResponseEntity;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.mvc.method.annotation.ServletInvocableHandlerMethod;

/**
 * Records the calls of a handler. An interceptor would come too early to see the body, and too late
 * to hold back the reply until the entry is confirmed.
 */
final class AuditedHandlerMethod extends ServletInvocableHandlerMethod {

  private final Audit audit;

  AuditedHandlerMethod(HandlerMethod handler, Audit audit) {
    super(handler);
    this.audit = audit;
  }

  @Override
  protected @Nullable Object doInvoke(@Nullable Object... arguments) throws Exception {
    HttpServletRequest request =
        ((ServletRequestAttributes) RequestContextHolder.currentRequestAttributes()).getRequest();
    if (!isAudited(request.getMethod()) || isDryRun(request)) {
      return super.doInvoke(arguments);
    }
    Caller caller = Caller.current().orElseThrow();
    Route route =
        Route.of(request.getMethod(), (String) attribute(request, BEST_MATCHING_PATTERN_ATTRIBUTE));
    List<String> identifiers =
        route
            .identifiers(
                (Map<?, ?>) attribute(request, URI_TEMPLATE_VARIABLES_ATTRIBUTE), caller.id())
            .toList();
    var entry =
        new AuditEntry(
            caller.id(),
            caller.name(),
            action(route),
            target(route, identifiers.stream()),
            detail(arguments));

    Audit.Attempt attempt = audit.begin(entry, idempotentRequest(request, entry));
    Object reply;
    try {
      reply = super.doInvoke(arguments);
    } catch (Exception failure) {
      attempt.failed(failure);
      throw failure;
    }
    if (reply instanceof ResponseEntity<?> entity && entity.getStatusCode().is4xxClientError()) {
      attempt.refused();
    } else {
      attempt.done(target(route, Stream.concat(identifiers.stream(), created(reply))));
    }
    return reply;
  }

  private boolean isAudited(String method) {
    Requires requires = getMethodAnnotation(Requires.class);
    if (requires == null || requires.value() == Role.SERVICE) {
      return false;
    }
    return hasMethodAnnotation(Audited.class)
        || switch (method) {
          case "DELETE" -> true;
          case "POST", "PUT", "PATCH" ->
              requires.value() == Role.ADMIN && !hasMethodAnnotation(NotAudited.class);
          default -> false;
        };
  }

  /** A route that does not declare this parameter has refused it by now. */
  private static boolean isDryRun(HttpServletRequest request) {
    String value = request.getParameter("dry-run");
    return "true".equals(value) || "".equals(value);
  }

  private String action(Route route) {
    Audited audited = getMethodAnnotation(Audited.class);
    return audited == null || audited.value().isEmpty() ? route.action() : audited.value();
  }

  private static String target(Route route, Stream<String> identifiers) {
    String target = identifiers.map(RequestText::word).collect(joining("/"));
    return target.isEmpty() ? route.path() : target;
  }

  /** The code of a new thing, which ends the reply's {@code Location}. */
  private static Stream<String> created(@Nullable Object reply) {
    URI location =
        reply instanceof ResponseEntity<?> entity ? entity.getHeaders().getLocation() : null;
    return Stream.ofNullable(location == null ? null : StringUtils.getFilename(location.getPath()));
  }

  private @Nullable String detail(@Nullable Object[] arguments) {
    for (MethodParameter parameter : getMethodParameters()) {
      if (parameter.hasParameterAnnotation(RequestBody.class)) {
        return RequestText.detail(
            arguments[parameter.getParameterIndex()], ResolvableType.forMethodParameter(parameter));
      }
    }
    return null;
  }

  /** A handler that ignores the key makes its change again, and each time must be recorded. */
  private @Nullable String idempotentRequest(HttpServletRequest request, AuditEntry entry) {
    String key = request.getHeader(Idempotency.HEADER);
    boolean honoured =
        Stream.of(getMethodParameters()).anyMatch(AuditedHandlerMethod::isIdempotencyKey);
    return key != null && honoured
        ? Digest.of(entry.actor(), entry.action(), entry.target(), key)
        : null;
  }

  private static boolean isIdempotencyKey(MethodParameter parameter) {
    RequestHeader header = parameter.getParameterAnnotation(RequestHeader.class);
    return header != null && List.of(header.name(), header.value()).contains(Idempotency.HEADER);
  }

  private static Object attribute(HttpServletRequest request, String name) {
    return requireNonNull(request.getAttribute(name));
  }
}
