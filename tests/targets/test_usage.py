import pytest

from evalbot.clients.data import usage_of
from evalbot.trace import Usage

VENDORS = {
    "openai": {"prompt_tokens": 10, "completion_tokens": 7, "total_tokens": 17},
    "thinking in the total": {"prompt_tokens": 10, "completion_tokens": 2, "total_tokens": 17},
    "anthropic": {"input_tokens": 4, "cache_read_input_tokens": 6, "output_tokens": 7},
    "gemini": {"promptTokenCount": 10, "candidatesTokenCount": 2, "thoughtsTokenCount": 5},
    "gemini's sdk": {
        "prompt_token_count": 8,
        "tool_use_prompt_token_count": 2,
        "cached_content_token_count": 3,
        "candidates_token_count": None,
        "total_token_count": 17,
    },
    "bedrock": {"inputTokens": 4, "cacheWriteInputTokens": 6, "outputTokens": 7, "totalTokens": 17},
    "vercel": {"inputTokens": 10, "cachedInputTokens": 6, "outputTokens": 7, "reasoningTokens": 5},
    "vercel's providers": {"inputTokens": {"total": 10}, "outputTokens": {"total": 7, "text": 2}},
    "pydantic-ai": {"input_tokens": 10, "cache_read_tokens": 6, "output_tokens": 7, "requests": 2},
    "pydantic-ai 0": {"requests": 2, "request_tokens": 10, "response_tokens": 7},
}


@pytest.mark.parametrize("vendor", VENDORS)
def test_every_token_counts_once(vendor):
    assert usage_of(VENDORS[vendor]) == Usage(input_tokens=10, output_tokens=7)


@pytest.mark.parametrize("usage", [None, {}, {"requests": 2}, {"input": 3}, {"input_tokens": -1}])
def test_what_counts_no_tokens_is_no_usage(usage):
    assert usage_of(usage) is None
