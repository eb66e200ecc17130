package io.tablero.defaults.web;

import io.tablero.storage.Page;
import io.tablero.storage.UnavailableException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;
import tools.jackson.databind.json.JsonMapper;

/**
 * Keeps lists within the heap. A page of the largest records takes tens of megabytes to read, so
 * requests take turns at that. It then stays in memory for as long as its client takes over it, so
 * the large pages that are being sent share a budget. A small one needs none.
 */
@ControllerAdvice
final class PageBulkhead implements HandlerInterceptor, ResponseBodyAdvice<Page<?>> {

  private static final long HEAP_FOR_ONE_READER = 80L << 20;
  private static final int SHARE_OF_HEAP_FOR_SENDING = 12;
  private static final int SMALL_KIB = 256;
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);
  private static final String HOLD = PageBulkhead.class.getName();

  private final JsonMapper json;
  private final Semaphore readers;
  private final Semaphore sendingKib;

  private record Hold(Semaphore of, int permits) {}

  PageBulkhead(JsonMapper json) {
    long heapBytes = Runtime.getRuntime().maxMemory();
    this.json = json;
    this.readers = new Semaphore((int) Math.max(2, heapBytes / HEAP_FOR_ONE_READER), true);
    this.sendingKib = new Semaphore((int) (heapBytes / SHARE_OF_HEAP_FOR_SENDING / 1024));
  }

  @Override
  public boolean preHandle(
      HttpServletRequest request, HttpServletResponse response, Object handler) {
    if (handler instanceof HandlerMethod method
        && method.getMethod().getReturnType() == Page.class) {
      hold(request, readers, 1, LONGEST_WAIT);
    }
    return true;
  }

  @Override
  public boolean supports(
      MethodParameter returned, Class<? extends HttpMessageConverter<?>> converter) {
    return returned.getParameterType() == Page.class;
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
    int kib = json.writeValueAsBytes(page).length / 1024;
    release(servlet);
    if (kib > SMALL_KIB) {
      hold(servlet, sendingKib, kib, Duration.ZERO);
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

  private static void hold(
      HttpServletRequest request, Semaphore semaphore, int permits, Duration wait) {
    try {
      if (semaphore.tryAcquire(permits, wait.toMillis(), TimeUnit.MILLISECONDS)) {
        request.setAttribute(HOLD, new Hold(semaphore, permits));
        return;
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    }
    throw new UnavailableException(
        "Too many large lists are being read. Try again shortly, or with a smaller limit.");
  }

  private static void release(HttpServletRequest request) {
    if (request.getAttribute(HOLD) instanceof Hold hold) {
      request.removeAttribute(HOLD);
      hold.of.release(hold.permits);
    }
  }
}
