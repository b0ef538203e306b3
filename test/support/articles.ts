export const ENGLISH_ARTICLE = `Natural language processing lets computers read large collections of text. \
Most work in natural language processing now relies on neural networks. \
A neural network learns word vectors from raw text, and those word vectors capture meaning. \
The weather in the laboratory was pleasant that spring. \
Machine translation improved quickly once neural networks replaced older statistical methods. \
Speech recognition followed the same path a few years later. \
Training needs graphics processors, which consume a great deal of electricity.`;

export const CHINESE_ARTICLE =
  "卷积神经网络是一种常用的深度学习模型。卷积神经网络在图像识别中表现突出，也被用于自然语言处理。" +
  "那年春天实验室的天气很好。图像识别需要大量标注数据，数据越多，模型越准确。" +
  "训练卷积神经网络要用显卡，耗电很多。研究人员正在设计更小的深度学习模型。";
