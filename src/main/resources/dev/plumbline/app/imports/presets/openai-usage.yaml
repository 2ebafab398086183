title: OpenAI usage
provider: OpenAI
recognise: [start_time, num_model_requests, input_tokens]
period-end: end_time
map:
  account: project_id
  time: start_time
  api_key: api_key_id
default:
  currency: USD
# These repeat the counts that are read. Audio and image tokens are not listed, because they have prices of their own.
ignore:
  - input_uncached_tokens
  - input_text_tokens
  - input_cached_text_tokens
  - input_cache_write_30m_tokens
  - output_text_tokens
