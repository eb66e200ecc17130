package io.tablero.defaults.web;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.format.FormatterRegistry;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverters;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.type.LogicalType;

/** The reading rules that {@code service-defaults.yaml} has no property for. */
@Configuration(proxyBeanMethods = false)
@Import({
  BodyLimitAdvice.class,
  LoadSheddingFilter.class,
  RequestIdFilter.class,
  ContentLengthFilter.class
})
public class WebDefaults implements WebMvcConfigurer {

  /** Lets a query parameter name an enum constant in lower case. */
  @Override
  public void addFormatters(FormatterRegistry registry) {
    ApplicationConversionService.addApplicationConverters(registry);
    // A list is a repeated parameter. A comma may be part of a value.
    registry.removeConvertible(String.class, Collection.class);
  }

  @Override
  public void addInterceptors(InterceptorRegistry registry) {
    registry.addInterceptor(new QueryParameterInterceptor()).excludePathPatterns("/v3/api-docs");
  }

  /** springdoc's dependencies bring a YAML reader, which would go round JSON's rules and limits. */
  @Override
  public void configureMessageConverters(HttpMessageConverters.ServerBuilder builder) {
    builder.configureMessageConvertersList(
        converters ->
            converters.removeIf(
                converter ->
                    converter.getSupportedMediaTypes().contains(MediaType.APPLICATION_YAML)));
  }

  /** Jackson would otherwise take 5 for a title, and for a time. */
  @Bean
  JsonMapperBuilderCustomizer strictScalars() {
    return json ->
        json.addModule(new SimpleModule("iso-times").addDeserializer(Instant.class, new IsoTime()))
            .withCoercionConfig(
                LogicalType.Textual,
                text ->
                    text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                        .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                        .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail));
  }

  /** curl labels any body as a form, which Tomcat would consume in search of parameters. */
  @Bean
  TomcatConnectorCustomizer parametersComeFromTheQueryOnly() {
    return connector -> connector.setParseBodyMethods("");
  }

  private static final class IsoTime extends ValueDeserializer<Instant> {
    @Override
    public Instant deserialize(JsonParser parser, DeserializationContext context) {
      try {
        return OffsetDateTime.parse(parser.getString()).toInstant();
      } catch (DateTimeParseException e) {
        return context.reportInputMismatch(Instant.class, "Not an ISO 8601 time");
      }
    }
  }
}
