package io.tablero.defaults.bulkhead;

import io.tablero.defaults.security.Caller;
import io.tablero.defaults.security.Role;
import io.tablero.storage.Page;
import io.tablero.storage.UnavailableException;
import io.tablero.storage.Workspace;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.core.Ordered;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;
import tools.jackson.databind.json.JsonMapper;

/**
 * Keeps lists within the heap. A page of the largest records takes tens of megabytes to read, so
 * requests take turns at that. It then stays in memory for as long as its client takes over it, so
 * the large pages that are being sent share a budget. Other services are exempt, as paging needs
 * them.
 */
@ControllerAdvice
public final class PageBulkhead
    implements WebMvcConfigurer, HandlerInterceptor, ResponseBodyAdvice<Page<?>> {

  private static final long HEAP = Runtime.getRuntime().maxMemory();
  private static final long HEAP_FOR_ONE_READER = 80L << 20;
  private static final int SMALL_BYTES = 256 * 1024;
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);
  private static final String REFUSAL =
      "Too many large lists are being read. Try again shortly, or with a smaller limit.";

  /** The request's attribute that gives back what it holds. */
  private static final String RELEASE = PageBulkhead.class.getName();

  private final Semaphore readers =
      new Semaphore((int) Math.max(2, HEAP / HEAP_FOR_ONE_READER), true);
  private final SharedBudget sending = new SharedBudget(HEAP / 8, REFUSAL);
  private final JsonMapper json;

  PageBulkhead(JsonMapper json) {
    this.json = json;
  }

  /** Last, so that a request that is refused takes no turn. */
  @Override
  public void addInterceptors(InterceptorRegistry registry) {
    registry.addInterceptor(this).order(Ordered.LOWEST_PRECEDENCE);
  }

  @Override
  public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
      throws InterruptedException {
    if (handler instanceof HandlerMethod method && applies(method.getReturnType())) {
      if (!readers.tryAcquire(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new UnavailableException(REFUSAL);
      }
      request.setAttribute(RELEASE, (Runnable) readers::release);
    }
    return true;
  }

  @Override
  public boolean supports(
      MethodParameter returned, Class<? extends HttpMessageConverter<?>> converter) {
    return applies(returned);
  }

  @Override
  public @Nullable Page<?> beforeBodyWrite(
      @Nullable Page<?> page,
      MethodParameter returned,
      MediaType type,
      Class<? extends HttpMessageConverter<?>> converter,
      ServerHttpRequest request,
      ServerHttpResponse response) {
    HttpServletRequest servlet = ((ServletServerHttpRequest) request).getServletRequest();
    int bytes = json.writeValueAsBytes(page).length;
    release(servlet);
    if (bytes > SMALL_BYTES) {
      servlet.setAttribute(RELEASE, sending.take(Workspace.current(), bytes));
    }
    return page;
  }

  @Override
  public void afterCompletion(
      HttpServletRequest request,
      HttpServletResponse response,
      Object handler,
      @Nullable Exception failure) {
    release(request);
  }

  private static boolean applies(MethodParameter returned) {
    return returned.getParameterType() == Page.class
        && Caller.current().filter(caller -> caller.role() != Role.SERVICE).isPresent();
  }

  private static void release(HttpServletRequest request) {
    if (request.getAttribute(RELEASE) instanceof Runnable release) {
      request.removeAttribute(RELEASE);
      release.run();
    }
  }
}
