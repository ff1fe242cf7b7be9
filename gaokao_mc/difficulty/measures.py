"""The measures' names, as JSON has them and as teachers read them."""

GROUPS = {
    "表层": {
        "length": "篇幅",
        "sentence_length": "平均句长",
        "clause_length": "平均分句长",
        "word_length": "平均词长",
        "word_frequency": "平均词频（Zipf）",
        "rare_words": "低频词比例",
        "character_frequency": "平均字频（Zipf）",
        "rare_characters": "低频字比例",
        "word_level": "平均词汇等级",
        "basic_words": "基础词比例",
        "flesch_reading_ease": "Flesch 易读度",
        "flesch_kincaid_grade": "Flesch-Kincaid 年级",
        "gunning_fog": "Gunning Fog 指数",
        "smog": "SMOG 指数",
        "dale_chall": "Dale-Chall 分数",
    },
    "词网络": {
        "word_centre_agreement": "中心词一致度",
        "word_attention_modularity": "注意力网络模块度",
        "word_cooccurrence_modularity": "共现网络模块度",
        "word_attention_length": "平均注意力长度（词）",
    },
    "句网络": {
        "sentence_centre_agreement": "中心句一致度",
        "sentence_attention_modularity": "注意力网络模块度",
        "sentence_similarity_modularity": "相似度网络模块度",
        "sentence_attention_length": "平均注意力长度（句）",
    },
    "关联": {
        "word_correlation_length": "关联长度（词）",
        "sentence_correlation_length": "关联长度（句）",
        "autocorrelation": "相邻词自相关",
        "typical_length": "典型关联长度（词）",
        "spectral_gap": "能隙",
    },
    "词义": {
        "senses": "义项总数",
        "senses_per_word": "每词义项数",
        "sense_volume": "词义覆盖体积",
    },
}
NAMES = [name for group in GROUPS.values() for name in group]
