# A log that uses the names of OpenAI's chat completions, where the two main counts include the others.
title: a chat completions log
recognise: [prompt_tokens, completion_tokens]
included: [cached_tokens, reasoning_tokens]
