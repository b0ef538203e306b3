import type { Language } from "../../../report/data.ts";

/** Two made-up reports of one made-up event. */
export const ARTICLES: Record<Language, readonly [string, string]> = {
  en: [
    `The Eastbrook tidal power station began feeding the national grid on Tuesday, after six years of construction. Its 24 underwater turbines can generate 120 megawatts, enough for about 90,000 homes.

Unlike wind and solar power, tidal power can be predicted years ahead. That helps the national grid, which needs fewer gas plants on standby. The station also has a battery that stores electricity for the slack hours between tides.

The project cost 480 million dollars, a fifth more than planned. Harbour Energy Works, which built it, blamed winter storms and a shortage of undersea cable. The opening ceremony was held indoors because of rain.

Fishing crews had feared that the underwater turbines would harm salmon in the Eastbrook estuary. According to a two-year study, most fish swim around the slow blades, and sonar will stop the turbines when seals come near. If the tidal power station performs well, a second one will be built further up the coast.`,
    `Eastbrook switched on its tidal power station on Tuesday, and electricity from the estuary now reaches 90,000 homes. The 24 turbines on the seabed have a capacity of 120 megawatts.

Harbour Energy Works spent six years and 480 million dollars on the project. Storms delayed the laying of undersea cable twice, the company said.

Local fishing crews remain wary, although researchers report that salmon avoid the turbine blades. The town council hopes that a visitor centre, due next spring, will bring tourists to the harbour.`,
  ],
  zh: [
    `东溪潮汐电站周二正式并网发电，工程历时六年。电站安装了24台水下涡轮机，装机容量120兆瓦，可满足约9万户家庭的用电需求。

与风电和光伏不同，潮汐发电的出力可以提前数年预测。电网因此可以减少备用的燃气机组。电站还配有储能电池，在两次潮汐之间继续供电。

项目总投资32亿元，比预算高出两成。承建方海港能源公司表示，冬季风暴和海底电缆短缺推高了成本。当天下雨，启用仪式改在室内举行。

当地渔民曾担心水下涡轮机会伤害东溪河口的鱼群。为期两年的研究发现，多数鱼群会绕开缓慢转动的叶片；海豚靠近时，声呐系统会让涡轮机自动停机。如果潮汐电站运行良好，沿海还将建设第二座电站。`,
    `周二，东溪潮汐电站投入运行，来自河口的电力将送往9万户家庭。海底的24台涡轮机总装机容量为120兆瓦。

海港能源公司为这个项目投入了六年时间和32亿元。公司称，海底电缆的铺设曾两度因风暴中断。

尽管研究人员表示鱼群会避开涡轮机叶片，当地渔民仍有顾虑。镇政府希望明年春天开放的游客中心能为港口带来更多游客。`,
  ],
};
