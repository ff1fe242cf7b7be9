"""Writes SmolLM2-135M-Instruct as a GGUF file for llama.cpp, without PyTorch."""

import json
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import deserialize

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"


def _read(name):
    return Path(hf_hub_download(REPOSITORY, name)).read_bytes()


def _add_shape(writer, config):
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _add_tokenizer(writer, config):
    tokenizer = json.loads(_read("tokenizer.json"))
    vocabulary, special = tokenizer["model"]["vocab"], {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(json.loads(_read("tokenizer_config.json"))["chat_template"])


def _add_weights(writer, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head = config["hidden_size"] // config["num_attention_heads"]
    for name, tensor in deserialize(_read("model.safetensors")):
        # A bfloat16 is the upper half of a float32.
        values = (np.frombuffer(tensor["data"], "<u2").astype("u4") << 16).view("f4").reshape(tensor["shape"])
        if "q_proj" in name or "k_proj" in name:  # llama.cpp rotates neighbouring rows, not the halves of a head
            values = values.reshape(-1, 2, head // 2, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if values.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, [".weight"]), gguf.quantize(values, kind), raw_dtype=kind)


def write_gguf(path):
    config, writer = json.loads(_read("config.json")), gguf.GGUFWriter(path, "llama")
    for add in (_add_shape, _add_tokenizer, _add_weights):
        add(writer, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
