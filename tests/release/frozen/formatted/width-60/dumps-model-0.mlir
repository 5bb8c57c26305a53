#loc = loc(unknown)
#loc1 = loc("x")
module @jit_f attributes {
    mhlo.num_partitions = 1 : i32,
    mhlo.num_replicas = 1 : i32
} {
  func.func public @main(
      %arg0: tensor<8x16xf32> loc("x")
  ) -> (tensor<8x16xf32> {jax.result_info = "result"}) {
    %cst =
        stablehlo.constant dense<"0x6CBF003E7F4607BEBDF2233FDFD5D63DA12109BFFD22B93E79E9A63FE673723FFE2734BF55F9A1BFEA8E1FBF6E45293D4ECD14C0EC0A60BE037A9FBFE0753BBF8F540BBF18F2A1BE3DC1D23E1471853F979E03BE46E8AE3F334A2ABF21F9B33ED249673F8589C03DF8553EBF32F66BBF0A5BEABED57A613E2B3B81BF1F3256BEE20B23BEDB740A3F9ACF5B3E69F3B53E506127BF70B904BE9EB2483FC028BF3F0F29A1BF41C8C13FA545AC3F0604483FBA66873E7EBAA0BE6CA0BA3FBFE9FA3FF99BE63F5255A83F91FAB63E2FAA9ABFFAF391BBBE0E283F07E9A4BF704DCA3E1817DC3EDB2F323F2D9197BF576529BF7174DFBE12BC95BF9BA3DE3F03E8FDBEB56EA83E9F6384BE3DAFCA3F9701A93F6623223F4E060DC0551C553D0F062F3FD081803F282F1EBFAB37E93FE203A9BFE75929BF705F6F3F7EED483D332700402D0B413E021922BF0150C1BEADAA8BBF068BA3BFA662213F48C7143F1AB4A53FD82D41BFAC34D83F7B2493BE3686C93F1B96DDBEA2483CBFBDC77F3EA806843FB2DF243E38E515BF16ADABBF0465B3BFD3AF003FD55D7D3FD73C28BECA8489BFB17F5F3FF3E3A3BFA18B36BF07FB1E3F500210C03CD2C53E6AE614BF09CEDF3D67099BBD13F74E3E41B5313F852442BFBDE2B53F48E1393FDDFE573F431A953F629F493F8A15583FD3D09A3D87A0B6BF43490ABEE9FE44BF671CB6BFED53843E758C11BFA2D083BF0F8185BFF76D893EDAA3B73E4946A93F5AFA63BC015B853F6A7DB33FA138933F246117C082459D3FACE2AD3E8FF8D83E8511BE3EBFF8C33E438AA33E7CC3B7BEC968F3BFAF0EDFBD5FC14DBFCB428A3F34D993BE21F5AA3DC77F59BF27B802BF2BF53CBCC620BEBF66F3993E693CD9BDABC597BFA67C19C06257033FEF5C98BEA2AE07BF85D271BE4982E83F1AFC4BBD7165B13D6758BEBF02DCD23F7EE06A3F5291883F7B44433DE3A96A3FBEECBD3EF6F91C3F79D81BBE5CA8BCBF80B1833FC2ACF7BFF5B175BE586E51BE717C85BFA3F51C3F3B234DBE35ADDFBE5914053F2B02F4BE19CAB13FEBF1B33EC6DBF2BEADDDF8BF7564A7BF451D8B3F35464FBDC5F590BE1256D23FDA2DA4BFABED15BF03F7F1BE331A163F71DD29BFF4081DBF8975CDBFA4B63A3F265F4E3FA7E7F3BE9642273E6E75A5BF7E91F1BEB260B03FFFFC0A3EFFDC1340778549BF858D143FAE3248BE70D9103F454DECBBAEAA0FBF221C5EBFF239444016679EBDF81001C0B00A26BF03942D3F8D0000BF1A23AE3F964E803FA9FE1BBE4AC6F1BE529D80BF023133BFF48FBCBFA8299A3F159CCB3F22C9A0BF634197BF995EE2BF27BF76BF39CE46C0323692BF5301A63FFDFBB0BE08C65A3F275AFABE8C5DE13FCDFF4B3ECE95C3BEEA5A23402D21A6BE0C519CBF7FC14E3E7D111FBD537D883F33F06BBFEE014E3FB94D5A3F">
        : tensor<16x16xf32> loc(#loc68)
    %cst_0 =
        stablehlo.constant dense<"0x8EED2ABF7029273E29AC54BFB82116407E4234BF60F9E7BE616D88BFCF36B1BEAF8BC0BBD48D443FDA481CBF873B3EBE864FB5BFA2D053BF275F30407547853F680B48BFD52FABBFCCBF79BF08B1B1BCBA3E0E3D6B8E3EBF79AEA4BF8010B63F5143E73E61C7BFBE03F561BE4F8F07BF2BE83BC01CE0EC3D990789BFF65780BF3DE823BF20783B3FF4D395BF8996B7BF58CD233F521E413FAE7C75BF4BF90F3FD95095BEF8429A3E2567A1BF9238553F64049A3F3B17233F5EEF0E3FF56C71C04371853EB272D0BC199316BE8F6D21BF62C6623D0D01D33E3E0F87BED238EDBE93689D3FAB7C8DBF20DC833F540E353EFAE64DBF827894BEB3846BBF07D12C3F2E20B23E328A0EBF7D158DBF887A9A3E3917753F0823E9BD4D32D63EA186C0BEB9618A3D092395BEB18C963E3A40C1BFACE9243F6C736BBE7A9BB73E213DAEBE6206A43EBD4989BF3636983FC00DDABFC70585BF7252713E6A3EBB3F92668E3EB7DB7DBE5B69B6BF08DE43BE1DD5A2BC8E64D83F99431F3F51B9C3BFC0B60140BC3ECABE462461BFFDC6BC3FB2CC4BBD321CBCBE6F09603EA24A583F484B7E3FA206B0BF3ECEFF3F8565723FA426C2BEB19351BF331178BFD6ADFC3D65E425BFC8CE43BF5EAE4F3F92A8BA3E3E05CABEA7F73B3F4306AF3F75188CBF56711ABFAA4F713F7D0C383FBF23683E38CA943F864A8BBF6354BDBF6DD35DBF66F8FA3D58CC4BBFA874F9BE9C9979BF72D41EBFDE9C80BF8824BC3EFB7D4B3F03FDF5BE7C3D54BE8DBE14BF1400083F0363B63D550DCC3F6D388CBFED99B93ED752E33E9D8BB8BE7E62153F8321B8BF789A07401DC8ABBF7D786B3FF3808FBF2350933F1A01C5BE9D39223EFB7E5A3DDBE48C3FDEA1A4BE57E63DC0369342BF151F3C3E0C85E1BEFB12453F3CF6813F7E5117BEB3ACBEBF532CB13F7FA18A3F952F99BE33EE0640CE9FB2BE248D91BF499D1FBE75F6893FF3FC6FBFBEC1F93FBE8265BF0555743FE3610B3F22C11DBEE84E8A3F68F9BFBFEAC4AD3FC66C82BD09DD0ABFDFC93F3FC5AA873F5011453FBEEFFF3F3B558A3FF249A43F86340ABF2329DA3DA01F103F2B5891BCEF6F9A3E672ADA3E5F20583F5218D0BDE218B3BE7F0C54BF924864BFE212963F9A19ADBD3075493F0510A6BFE415F8BF9F4886BFACC4923FC3B6883FF700AA3E065B4DBF21F105BE107498BE59A0B0BE736320C010A15BBFE7AB42BE4E1AC23FD499243E4F50B33FF493C9BE666081BE209079C0A239ED3E760E0C3FDBC2E13FC438F9BEE5D3C03D7B9D34BF978F96BF3E8E36BFA6A3B0BEFE7EAD3F89F0103B25614ABF6C48113E07CB5E3E8B1D2DBF7B55923F6BB5F1BF71AB5ABEC5412A3FC251ABBF40F6B83E857DA53F9A47E83E2957D8BFFD6A3ABF1EBC9D3F66BF983E638721BC0BE5E13EAA96383FFA5D35BF52AF94BEF557123E">
        : tensor<16x16xf32> loc(#loc68)
    %cst_1 =
        stablehlo.constant dense<"0xD0400BBF86A708BEA920A63F0BC377BFE29CF63F5B8EF03FFC51DBBF3F6810BE4575AF3E73C842BF74B73DBF1A1D73BEC63A3D3FC6E602BF1AD1E93F7977943EFE12D2BD5781B93FF753203F2813BD3E3B8BA9BEAE30E83F8AD34F3F104B50BEA9E1C9BF81F3BE3E136692BF1EA4DBBFF2EC8EBEFB1C903E5828A43F879D903E4C574E3FB9E99CBF6795B8BC8162FE3D2ABC5C3F38B1ED3D1ED84D3F341301BFDE45B73E5E69D43EA7F89FBF66C0333E8F06A4BE27B9F3BF245A753F8A45B9BE3C365ABFA92FC1BE61840D3E2E03C13F65EA29BE65DFF13E73D1AF3FC596083FB6C6883F1AF9F3BE7D63453F3E786DBD4F86893FA47480BF199147BFCC65A23F3DCA48BEB1C9B7BE4ADE9E3DE88230BF0E7DAA3F90E49FBF5D361ABECCA3B13E58E8D5BDB7624DBFC14E5EBF4CCDD93EC9E683BF2970253F4B17C3BF5F130EBFA0B5143D8446A0BF2FEA263FB6DE97BC109E84BFEE6AC2BF3C65C8BFF808513D021394BF60B4AEBF7EC66CBE92C21140C5198E3EA64E433FD7D2593E8571483F54EAABBF116CDCBEC7CF853E49C692BCDF9944BEDB762ABFCA4A84BED43146BF50FF1AC0A7E598BFC888F33E554EC73F6523E83FC725C63DCAB4643F3E71683FE63731BF1856D9BF6707FD3CCD8FE1BFD0CDA3BE90AD1B3FD6C4B5BF2A48043DEAB89E3F2A18B93EE0B6053F2420683FBCD1DD3FA70E1B3E49609D3F266B83BDB8D10BBF3730A13E8D161BBF99B812BFE4941BBF3BE812C01C10D83D5BC5A1BFEAAFDBBD9498B93F476005BF1DC10ABF9594AE3FB2DA0B3FAEFD793FBCE8B5BE62823F3FBFA82FBF730E2DBF77A3183FFC2E19BFE161443F5C111940D9D3D7BF779040BFF3608F3F5F8F14BE989E943FC94981BFF2A5A93E6F2B1ABE58BD0F3E0A88A93E2B299CBF567D89BF6D1AB33F1C20963E1BCCD93DB28734BDBD8CB63EBCF593BF41C07FBF20FAA63FE4E71A3E51AD593FCC0C1BBF8A38B03F55C8B03EDA65F63E87790C3FCC084CBFF1CFEEBF229389BFF9B4D03FD07CA63FAD9FB1BE52759ABE80AF843FA3732CBE264EA6BF51FDA13FC050F43EB60B21C0745AA0BE481E133EFC65F63E85CD1B3EF9BF22BF1413EDBD11F0963ED53789BEC569BEBE4944A03FE25472BFE0ECB2BE500002C0027D0A3F2409543FA2690C3F96EC6A3F50A4E13E2D5EAF3E31A9F23EA7DC88BE211B983F0A78B2BE592EBBBF6B8B593FD4E3EC3F77CC75BFFB23D0BD21792FBFCFDBC2BEFCCB3C3D94F39EBF9F288EBED2A4BBBF5E7711BF21D197BF4D8F87BF0826DCBFD0139C3FB251023F766FF5BFB1C918BFDDA12BBFB7E130BF7B33B9BF6C1F413FA8AECABE37B1EF3E77D9063F980EB03FBC4DE8BF848ADE3F8A68A23F74B4123FC68C1840E9E5513E714C523FB3083DBFA032913F92DA2B3EB503E7BEEF7B0740B40E9CBE1A2F113CC2034ABE">
        : tensor<16x16xf32> loc(#loc68)
    %cst_2 =
        stablehlo.constant dense<"0xA67341BF7801083F69083D3F5170B53EB71317C00C06813F7152B3BE7CB09BBF9F701A3FE616103F708385BF633C1E400BD59ABF08D3DDBFE4BB93BFC5DCB53FC91334BE377EBEBE18997EBDB0BB18BF1AB530BFB32624BF933C353F4C9E823F460D87BF2DF8743EF3C7493FD9768ABF34A800BF49DF84BF6C40A5BF7B9DD03D2C733CBFAD91213F3E06F1BCE543D33E1BA695BE308F22BFD6B2B9BD94B6A3BBF2B234BFB86ADA3ED7203F3F6FE0213EAB53DB3FF8E021BFCF45053FB045D1BEB742703E8F7754BF5DBC8E3FD33E343E789B983F6B0FA2BF07AEFCBE317F64BF582D08BFDE4E31BF2ADEF6BDE2498DBCBFDF27BDD0360EBF63EC3F3E5628603F88FB66BF9DF2683A7AB297BD2ECCEF3E4AC882BD795380BC74B87DBF40CCB13C9F006CBF3205043F7364D3BD9542233D0D2564BF0FC34D3F7C3B313FD58C5C3F7E8D0E40901E57BD1B099A3F6F99FDBDCFC5C93E820DBB3E9278873E7A83283F8D9D9BBE9CA8273D0E0A093FADB9DF3FB0A457BF5B2FE7BF0EDAF7BE662CB83D322D333EAEDCBC3DAB65973F66DE793F25CD49BD7B68F0BE1328B1BE7F6DB6BE8C0367BE9D4CC9BF880DECBEE089D9BEDC6941BE9C3382BEA9082C3F712D08BF428DE0BE80BC0A3F60F670BE4FA65D3E96592B3F630CD83E4B15803EFA2749BE9D902E3F5DC3333E083E01BFB96D1ABEAAEB9BBF882876BF2103F1BFFC0F2EBF27F3AA3F0D760EBF469C493FF31662BB2B5733BFBE4CAB3F710B153F003BE0BFAB4C853FC59289BF132F36BE7B092B3F5A8699BE8F398F3F2FE2423F0FD7C9BFE4E2F1BEF86B903E1D3313BF97775DBEB4BE4C3F2931A23EB0AD6BBF03CC323EB4BD1CBF6C8B9BBFACA590BFD6EB923EB74EE6BC50FDB13BFAB692BF07583CBEE8C184BF25286DBFFD1629BEF012B1BF19552B3F17291F40E2EAEA3EDA7D85BFD4D88ABE9718C7BFEF56C1BE53DF013FECE1163F261084BF9E29993E2E05943FD7A6E03F4B6733BF363C5DBF2DE35E3DD4653BC0D8F107BF3BBD8ABEDF2EEBBE5CBCCABFC0717BBED3CF46BF69EA413F2A216BBF8A8F90BEE7896EBE5C4C113F1AF022C06466AEBE2376423F332FB9BEAC72C3BFE037A73E3A62AC3E967D8ABE307494BFE39C3DBFB1A4A0BEEC2260BF67C8F5BFFBEF44BF35E77CBDB0CE01BFEFC59ABDE054AB3DF985653F740B0D40DC553B3F0AC1B3BF630B2AC06275C1BD1A34923D44B894BFCC478B3E275644BFBA2ACE3E51AAA6BE3780CB3E0521DFBFBB7EE0BE8D2918BE4C62B6BF76F0F03F20700ABF98EAB13F53122ABF8F7D6BBE198A973F318F9B3EE5A9443EBD29883E43DEAEBF8E73C7BE9FD974BFCE264A3E76430BBF567734BD904B9EBD1DF914BD00530EBD400227BF90E986BF41132ABF2B28893F2392BF3EB542163FCAA2B03F98F796BF3E8C023F079C89BFA42DABBE">
        : tensor<16x16xf32> loc(#loc68)
    %cst_3 =
        stablehlo.constant dense<"0x49EEF73EDEA2CE3FF63B48BF8A24C2BD91FF933F08B2BEBFDD66B93EA2D69DBEC3B661BF6426163E104D183F5F7F69BF058EC23EE787313EBDF39EBF3CD6C63FEE818B3F29245CBF712D16BFDA51453F7FABFDBEE67BEBBFC541863FF5DF0F3C6F19F43FEE05B73E8993433ED1F73740FEFD2FBE33AA73BFE0B26A3E6B60913FA82295BF108468BF2F49E63E4FA14CC0E5DC8BBFD8A44B3F963416BF9930D0BFF878F63F6B8CB4BF49FB05BFAAD6BEBE9C47AA3DC92FBDBE05D1A5BD707F6B3D6983B1BD5B06BF3D524018C03BD3E13E3DC5B3BF52AA0AC002D0B03FC48BA4BF9B2F383E97C645BFF6AF2DBF99A1F73E3C2C86BF2ACFBE3E20EAC23EA10C953F2424ACBE68F6853FB93FDC3F6818CB3F2409163F18F9E53E785D3640F9DB0E40084144BFA4716C3F001A1A3FF600943DE6FD1C3EF8BEF93EBAF66F3F3505603E71F9AD3EA731B23F3AACA23E98860B3FB87F7D3FBE0ED13FAD0F9D3F5122C13E93CD543E0B9F9CBF3989953EFBC184BFB91383BFC187263F69FBCDBD71C5F13EA88020BF0EC1993F0439133E7B07983F99662C3F0B37293E8B01F5BE170E013D7FF8533FB299323FEB0899BF8D49833FAF0A5BBE20B5503F978E32BF7C4A233F72ED4BBF1E76043E5D9798BE913692BEDD0B11BFD7431DBE1ECDDEBFD668603F1831763F42B3E2BECD9BB0BFBD8E25BFDA96723F2122203FF1C799BECDB3653F3E4F85BFBCD51CBFB9FFF23E356EC4BD7FD716BFB3C620C0D5D42B3FDEBEA53E1418DFBFF2AE193FF9556BBC6FC38E3E2FF8713F39693DBF25AC363F11112F3FB2F2423F0067D13FD9A2283F3FC20FBF7631E63F6BBC8DBF1BEAECBE7DE776BF4174D2BD29868A3FDA1DA63F2852ED3E0E011CBF14BA0DBF106B1ABF5EED733FF61268BF98515D3F5C8105BD282E303EFD7FC13FFB5EF3BE86B3D43FF268B4BFB72353BFBB08CABF192D3FBFC337153FD0DB3C3FA7119D3E47C0883E942F96BFA0D5A9BF79979B3EF084AC3FDF6FBABE2960A2BF8942C4BF313F2EBF7E2ECA3FACB954BE54DB84BF48061CBF3593F7BE7BFE873ED7F628BF14D363BF868740BE8FF5EF3E2E90373FABEF0C3F0A3DEABE49F8D8BF8E6B4CBF1E73913E90B4AABF4F57813EAA0817BFB20815BF014C8F3F72FB5F3E8E64AF3FE27270BF21BC903F7EB9683F20AE3FC046C7B4BD9C67C53FC52E473FD9F4E1BE9B606EBE4DCAA6BF573E533EAA86E5BF92F581BFC7408F3F0678A8BCFB12BABEEEE7D8BD317B2F400A81843F6F9046BF0E58D53F1FDAB5BD175E3D3F6A2D16BF541770BF264A4D3FC3D544BF770448BF78D8653FAEBE94BF0DAAB5BFAF880B3F67DDFABF187140BFF835BBBE0533ACBFA7068FBFA6762A3F69BC953E261A72BF5E8C073FB777C23F4426A4BF5BE77A3DE902FD3FF9741C3F023A503FD2F44CBE5A474CBF015A923F">
        : tensor<16x16xf32> loc(#loc68)
    %cst_4 =
        stablehlo.constant dense<"0x855A273FFA0953BD7C40EEBE76B5DFBFE2A51F3E161431BFCE0407BE0BC52B3FB3EB513F7310383FF95210409B22953FFBFE3EBF3C7C51BF6C001540BECF29BF43C734BD8B57DF3F788FDB3FD6C55FBDEDBF773E434BD1BF8A8968BF3F03BBBEF178B9BB438AA5BEF4F21B3E39550C4016BEED3EDE0E9E3E5662EF3A8C0830BE21D19D3F4FC37DBFEB9700BE6E428CBF0F71B23DA8D0F33D51A66B3FFA4C993F96BE293F31A6CF3F1354CB3FB276A13E5227BF3E14D8F7BFEBF6A33E0DD7A6BB9C20D8BFA1DEDCBEBD19753F28909EBF6C7FA53FE518F33E91DE69BE3FBE11BE1A76543FEE37B7BFD89B0240433C50BF9AE943BF22429C3FDF404A3F6FA6A93FB5E2853FF8B6C03E8E60A3BF1318F2BEB0334B3E76C28CBCCB6003C013AF853F1496DD3F7967BB3F394982BF0A37DF3E8B1808C08452D83FE34DF8BF342ED23E69CF943F084AA53FE71CB03EB37BB6BF4135CFBD0A6189BE9299BC3EECDC7C3F837B293F91C80740A13A293F1713C7BE2CA3D03FD309A1BE6A50903ED91D393E4DC412C058BB8D3E7931943EECBC56BE88AD10BE5567A4BF86E2A83DDD5FC03F278635BE09AA05BF1F941BBFF81701409E78ADBFA14E583FDF2BE43DEFDFF53F8CD7A73F15E0B4BDD84EC5BF70FEB63F2DA1BA3F6E6D8DBF9FC73E3F09FF4CBF68B446BFFBFDCDBFE1D26E3F58D18A3E122FFD3EB3EAB93FFC2A2B3FE8A5153F6AD03F3FE44388BF502B0DBDC7669ABFB56066BF4A0ABCBDEFEB873FC7B903409CE78ABF877D313E7E3991BDEAF8063FD018153F448FB93EE29877BFE612CA3E866F643F956D03BF8234FD3F158D70BEA94422BFFEBE973EC5E283BE85FFAEBFC246D6BCFA3FCC3F7D290040A12911BF14C0673FCDB5073E9759913E3839A23F5C215A3F2C061E3E2FC26DBF9BDE8FBFED1B83BDA5B0A53EE0CF003F252F483F17C67A3F02CC19C0DE47673FC51286BFCD998E3FA55CAC3E5E6C213F1C7A0ABFADB7903ED200EFBF0B318C3FB263A9BE7EB325C0B1DE873F85A0D63F064A60BF143A9B3FF9EF3FBFAD0E11C0AF3DB7BE5BFBA63EA1C1083E292BD43DBDC4973EC5C05D3E25395DBE21F419BF0C1788BE6D0EB4BEAD189BBE942D8DBF77E70ABF3466A83D286C9E3E9C2183BD58113CBEB5D1083F0581503FB7192E3F05FDDFBFDB2AE9BEC7A5343F14F1033F11082E3FAEF2A03E63815ABFFF7C9C3F0207AEBF9F5A7C3F242586BCEF7FBCBF54D5CABE8A149A3F7EA116BF05F59ABF52DC93BE5C6D51BFA913A0BFF304E03E05554C3F453E0DBF270C063F6828C6BEEC36CCBD67BAFC3DEA23BF3F61EF013FE0C57FBF630D043F2E7F62BECBC6EEBE9AFA56BFC31FD7BC6E4D76BDD9EACDBE1E11B2BF9F84DABF5E0E033E4F7B363E61B80B4070F336BE06BE823F70FC983F22217ABDD8499D3D7A14DCBE6B38E33F4E14C1BF">
        : tensor<16x16xf32> loc(#loc68)
    %cst_5 = stablehlo.constant dense<0.000000e+00>
        : tensor<f32> loc(#loc128)
    %0 = stablehlo.reduce(%arg0 init: %cst_5)
        applies stablehlo.add across dimensions = [1]
        : (tensor<8x16xf32>, tensor<f32>) -> tensor<8xf32>
        loc(#loc128)
    %1 = stablehlo.broadcast_in_dim %0, dims = [0]
        : (tensor<8xf32>) -> tensor<8x1xf32> loc(#loc129)
    %cst_6 = stablehlo.constant dense<1.600000e+01>
        : tensor<f32> loc(#loc68)
    %2 = stablehlo.broadcast_in_dim %cst_6, dims = []
        : (tensor<f32>) -> tensor<8x1xf32> loc(#loc130)
    %3 = stablehlo.divide %1, %2
        : tensor<8x1xf32> loc(#loc130)
    %c = stablehlo.constant dense<0>
        : tensor<i32> loc(#loc68)
    %4 = call @_var(%arg0, %c)
        : (tensor<8x16xf32>, tensor<i32>) -> tensor<8x1xf32>
        loc(#loc131)
    %5 = stablehlo.broadcast_in_dim %3, dims = [0, 1]
        : (tensor<8x1xf32>) -> tensor<8x16xf32> loc(#loc132)
    %6 = stablehlo.subtract %arg0, %5
        : tensor<8x16xf32> loc(#loc132)
    %cst_7 = stablehlo.constant dense<9.99999974E-6>
        : tensor<f32> loc(#loc68)
    %7 = stablehlo.broadcast_in_dim %cst_7, dims = []
        : (tensor<f32>) -> tensor<8x1xf32> loc(#loc133)
    %8 = stablehlo.add %4, %7 : tensor<8x1xf32> loc(#loc133)
    %9 = stablehlo.rsqrt %8 : tensor<8x1xf32> loc(#loc134)
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1]
        : (tensor<8x1xf32>) -> tensor<8x16xf32> loc(#loc135)
    %11 = stablehlo.multiply %6, %10
        : tensor<8x16xf32> loc(#loc135)
    %12 = stablehlo.dot_general %11, %cst,
        contracting_dims = [1]
        x [0], precision = [DEFAULT, DEFAULT]
        : (tensor<8x16xf32>, tensor<16x16xf32>)
        -> tensor<8x16xf32> loc(#loc94)
    %13 = stablehlo.dot_general %11, %cst_0,
        contracting_dims = [1]
        x [0], precision = [DEFAULT, DEFAULT]
        : (tensor<8x16xf32>, tensor<16x16xf32>)
        -> tensor<8x16xf32> loc(#loc95)
    %14 = stablehlo.dot_general %11, %cst_1,
        contracting_dims = [1]
        x [0], precision = [DEFAULT, DEFAULT]
        : (tensor<8x16xf32>, tensor<16x16xf32>)
        -> tensor<8x16xf32> loc(#loc96)
    %15 = stablehlo.transpose %13, dims = [1, 0]
        : (tensor<8x16xf32>) -> tensor<16x8xf32> loc(#loc97)
    %16 = stablehlo.dot_general %12, %15,
        contracting_dims = [1]
        x [0], precision = [DEFAULT, DEFAULT]
        : (tensor<8x16xf32>, tensor<16x8xf32>)
        -> tensor<8x8xf32> loc(#loc98)
    %cst_8 = stablehlo.constant dense<4.000000e+00>
        : tensor<f32> loc(#loc68)
    %17 = stablehlo.broadcast_in_dim %cst_8, dims = []
        : (tensor<f32>) -> tensor<8x8xf32> loc(#loc99)
    %18 = stablehlo.divide %16, %17
        : tensor<8x8xf32> loc(#loc99)
    %c_9 = stablehlo.constant dense<true>
        : tensor<i1> loc(#loc68)
    %19 = stablehlo.broadcast_in_dim %c_9, dims = []
        : (tensor<i1>) -> tensor<8x8xi1> loc(#loc100)
    %20 = call @tril(%19)
        : (tensor<8x8xi1>) -> tensor<8x8xi1> loc(#loc101)
    %cst_10 = stablehlo.constant dense<-1.000000e+09>
        : tensor<f32> loc(#loc68)
    %21 = call @_where_0(%20, %18, %cst_10)
        : (tensor<8x8xi1>, tensor<8x8xf32>, tensor<f32>)
        -> tensor<8x8xf32> loc(#loc102)
    %cst_11 = stablehlo.constant dense<0xFF800000>
        : tensor<f32> loc(#loc103)
    %22 = stablehlo.reduce(%21 init: %cst_11)
        applies stablehlo.maximum across dimensions = [1]
        : (tensor<8x8xf32>, tensor<f32>) -> tensor<8xf32>
        loc(#loc103)
    %cst_12 = stablehlo.constant dense<0xFF800000>
        : tensor<f32> loc(#loc68)
    %23 = stablehlo.broadcast_in_dim %cst_12, dims = []
        : (tensor<f32>) -> tensor<8xf32> loc(#loc104)
    %24 = stablehlo.maximum %23, %22
        : tensor<8xf32> loc(#loc104)
    %25 = stablehlo.broadcast_in_dim %24, dims = [0]
        : (tensor<8xf32>) -> tensor<8x1xf32> loc(#loc105)
    %26 = stablehlo.broadcast_in_dim %25, dims = [0, 1]
        : (tensor<8x1xf32>) -> tensor<8x8xf32> loc(#loc106)
    %27 = stablehlo.subtract %21, %26
        : tensor<8x8xf32> loc(#loc106)
    %28 = stablehlo.exponential %27
        : tensor<8x8xf32> loc(#loc107)
    %cst_13 = stablehlo.constant dense<0.000000e+00>
        : tensor<f32> loc(#loc108)
    %29 = stablehlo.reduce(%28 init: %cst_13)
        applies stablehlo.add across dimensions = [1]
        : (tensor<8x8xf32>, tensor<f32>) -> tensor<8xf32>
        loc(#loc108)
    %30 = stablehlo.broadcast_in_dim %29, dims = [0]
        : (tensor<8xf32>) -> tensor<8x1xf32> loc(#loc105)
    %31 = stablehlo.broadcast_in_dim %30, dims = [0, 1]
        : (tensor<8x1xf32>) -> tensor<8x8xf32> loc(#loc109)
    %32 = stablehlo.divide %28, %31
        : tensor<8x8xf32> loc(#loc109)
    %33 = stablehlo.dot_general %32, %14,
        contracting_dims = [1]
        x [0], precision = [DEFAULT, DEFAULT]
        : (tensor<8x8xf32>, tensor<8x16xf32>)
        -> tensor<8x16xf32> loc(#loc110)
    %34 = stablehlo.dot_general %33, %cst_2,
        contracting_dims = [1]
        x [0], precision = [DEFAULT, DEFAULT]
        : (tensor<8x16xf32>, tensor<16x16xf32>)
        -> tensor<8x16xf32> loc(#loc111)
    %35 = stablehlo.add %arg0, %34
        : tensor<8x16xf32> loc(#loc112)
    %cst_14 = stablehlo.constant dense<0.000000e+00>
        : tensor<f32> loc(#loc136)
    %36 = stablehlo.reduce(%35 init: %cst_14)
        applies stablehlo.add across dimensions = [1]
        : (tensor<8x16xf32>, tensor<f32>) -> tensor<8xf32>
        loc(#loc136)
    %37 = stablehlo.broadcast_in_dim %36, dims = [0]
        : (tensor<8xf32>) -> tensor<8x1xf32> loc(#loc137)
    %cst_15 = stablehlo.constant dense<1.600000e+01>
        : tensor<f32> loc(#loc68)
    %38 = stablehlo.broadcast_in_dim %cst_15, dims = []
        : (tensor<f32>) -> tensor<8x1xf32> loc(#loc138)
    %39 = stablehlo.divide %37, %38
        : tensor<8x1xf32> loc(#loc138)
    %c_16 = stablehlo.constant dense<0>
        : tensor<i32> loc(#loc68)
    %40 = call @_var(%35, %c_16)
        : (tensor<8x16xf32>, tensor<i32>) -> tensor<8x1xf32>
        loc(#loc139)
    %41 = stablehlo.broadcast_in_dim %39, dims = [0, 1]
        : (tensor<8x1xf32>) -> tensor<8x16xf32> loc(#loc140)
    %42 = stablehlo.subtract %35, %41
        : tensor<8x16xf32> loc(#loc140)
    %cst_17 = stablehlo.constant dense<9.99999974E-6>
        : tensor<f32> loc(#loc68)
    %43 = stablehlo.broadcast_in_dim %cst_17, dims = []
        : (tensor<f32>) -> tensor<8x1xf32> loc(#loc141)
    %44 = stablehlo.add %40, %43
        : tensor<8x1xf32> loc(#loc141)
    %45 = stablehlo.rsqrt %44 : tensor<8x1xf32> loc(#loc142)
    %46 = stablehlo.broadcast_in_dim %45, dims = [0, 1]
        : (tensor<8x1xf32>) -> tensor<8x16xf32> loc(#loc143)
    %47 = stablehlo.multiply %42, %46
        : tensor<8x16xf32> loc(#loc143)
    %48 = stablehlo.dot_general %47, %cst_3,
        contracting_dims = [1]
        x [0], precision = [DEFAULT, DEFAULT]
        : (tensor<8x16xf32>, tensor<16x16xf32>)
        -> tensor<8x16xf32> loc(#loc119)
    %49 = stablehlo.multiply %48, %48
        : tensor<8x16xf32> loc(#loc120)
    %50 = stablehlo.multiply %49, %48
        : tensor<8x16xf32> loc(#loc120)
    %cst_18 = stablehlo.constant dense<4.471500e-02>
        : tensor<f32> loc(#loc68)
    %51 = stablehlo.broadcast_in_dim %cst_18, dims = []
        : (tensor<f32>) -> tensor<8x16xf32> loc(#loc121)
    %52 = stablehlo.multiply %51, %50
        : tensor<8x16xf32> loc(#loc121)
    %53 = stablehlo.add %48, %52
        : tensor<8x16xf32> loc(#loc122)
    %cst_19 = stablehlo.constant dense<0.797884583>
        : tensor<f32> loc(#loc68)
    %54 = stablehlo.broadcast_in_dim %cst_19, dims = []
        : (tensor<f32>) -> tensor<8x16xf32> loc(#loc121)
    %55 = stablehlo.multiply %54, %53
        : tensor<8x16xf32> loc(#loc121)
    %56 = stablehlo.tanh %55 : tensor<8x16xf32> loc(#loc123)
    %cst_20 = stablehlo.constant dense<1.000000e+00>
        : tensor<f32> loc(#loc68)
    %57 = stablehlo.broadcast_in_dim %cst_20, dims = []
        : (tensor<f32>) -> tensor<8x16xf32> loc(#loc122)
    %58 = stablehlo.add %57, %56
        : tensor<8x16xf32> loc(#loc122)
    %cst_21 = stablehlo.constant dense<5.000000e-01>
        : tensor<f32> loc(#loc68)
    %59 = stablehlo.broadcast_in_dim %cst_21, dims = []
        : (tensor<f32>) -> tensor<8x16xf32> loc(#loc121)
    %60 = stablehlo.multiply %59, %58
        : tensor<8x16xf32> loc(#loc121)
    %61 = stablehlo.multiply %48, %60
        : tensor<8x16xf32> loc(#loc121)
    %62 = stablehlo.dot_general %61, %cst_4,
        contracting_dims = [1]
        x [0], precision = [DEFAULT, DEFAULT]
        : (tensor<8x16xf32>, tensor<16x16xf32>)
        -> tensor<8x16xf32> loc(#loc124)
    %63 = stablehlo.add %35, %62
        : tensor<8x16xf32> loc(#loc125)
    return %63 : tensor<8x16xf32> loc(#loc68)
  } loc(#loc)
  func.func private @_var(
      %arg0: tensor<8x16xf32> loc(unknown),
      %arg1: tensor<i32> loc(unknown)
  ) -> tensor<8x1xf32> {
    %cst = stablehlo.constant dense<0.000000e+00>
        : tensor<f32> loc(#loc28)
    %0 = stablehlo.reduce(%arg0 init: %cst)
        applies stablehlo.add across dimensions = [1]
        : (tensor<8x16xf32>, tensor<f32>) -> tensor<8xf32>
        loc(#loc28)
    %1 = stablehlo.broadcast_in_dim %0, dims = [0]
        : (tensor<8xf32>) -> tensor<8x1xf32> loc(#loc29)
    %cst_0 = stablehlo.constant dense<1.600000e+01>
        : tensor<f32> loc(#loc)
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = []
        : (tensor<f32>) -> tensor<8x1xf32> loc(#loc30)
    %3 = stablehlo.divide %1, %2
        : tensor<8x1xf32> loc(#loc30)
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1]
        : (tensor<8x1xf32>) -> tensor<8x16xf32> loc(#loc31)
    %5 = stablehlo.subtract %arg0, %4
        : tensor<8x16xf32> loc(#loc31)
    %6 = chlo.square %5
        : tensor<8x16xf32> -> tensor<8x16xf32> loc(#loc32)
    %7 = stablehlo.convert %arg1
        : (tensor<i32>) -> tensor<f32> loc(#loc33)
    %cst_1 = stablehlo.constant dense<1.600000e+01>
        : tensor<f32> loc(#loc)
    %8 = stablehlo.subtract %cst_1, %7
        : tensor<f32> loc(#loc31)
    %cst_2 = stablehlo.constant dense<0.000000e+00>
        : tensor<f32> loc(#loc28)
    %9 = stablehlo.reduce(%6 init: %cst_2)
        applies stablehlo.add across dimensions = [1]
        : (tensor<8x16xf32>, tensor<f32>) -> tensor<8xf32>
        loc(#loc28)
    %10 = stablehlo.broadcast_in_dim %9, dims = [0]
        : (tensor<8xf32>) -> tensor<8x1xf32> loc(#loc29)
    %11 = stablehlo.broadcast_in_dim %8, dims = []
        : (tensor<f32>) -> tensor<8x1xf32> loc(#loc30)
    %12 = stablehlo.divide %10, %11
        : tensor<8x1xf32> loc(#loc30)
    %cst_3 = stablehlo.constant dense<0.000000e+00>
        : tensor<f32> loc(#loc)
    %13 = stablehlo.compare GT, %8, %cst_3, FLOAT
        : (tensor<f32>, tensor<f32>) -> tensor<i1>
        loc(#loc34)
    %cst_4 = stablehlo.constant dense<0x7FC00000>
        : tensor<f32> loc(#loc)
    %14 = call @_where(%13, %12, %cst_4)
        : (tensor<i1>, tensor<8x1xf32>, tensor<f32>)
        -> tensor<8x1xf32> loc(#loc35)
    return %14 : tensor<8x1xf32> loc(#loc)
  } loc(#loc147)
  func.func private @_where(
      %arg0: tensor<i1> loc(unknown),
      %arg1: tensor<8x1xf32> loc(unknown),
      %arg2: tensor<f32> loc(unknown)
  ) -> tensor<8x1xf32> {
    %0 = stablehlo.convert %arg2 : tensor<f32> loc(#loc33)
    %1 = stablehlo.broadcast_in_dim %0, dims = []
        : (tensor<f32>) -> tensor<8x1xf32> loc(#loc29)
    %2 = stablehlo.select %arg0, %arg1, %1
        : tensor<i1>, tensor<8x1xf32> loc(#loc37)
    return %2 : tensor<8x1xf32> loc(#loc)
  } loc(#loc67)
  func.func private @tril(
      %arg0: tensor<8x8xi1> loc(unknown)
  ) -> tensor<8x8xi1> {
    %0 = stablehlo.iota dim = 0
        : tensor<8x8xi32> loc(#loc38)
    %c = stablehlo.constant dense<0> : tensor<i32> loc(#loc)
    %1 = stablehlo.broadcast_in_dim %c, dims = []
        : (tensor<i32>) -> tensor<8x8xi32> loc(#loc39)
    %2 = stablehlo.add %0, %1 : tensor<8x8xi32> loc(#loc39)
    %3 = stablehlo.iota dim = 1
        : tensor<8x8xi32> loc(#loc38)
    %4 = stablehlo.compare GE, %2, %3, SIGNED
        : (tensor<8x8xi32>, tensor<8x8xi32>)
        -> tensor<8x8xi1> loc(#loc40)
    %c_0 = stablehlo.constant dense<false>
        : tensor<i1> loc(#loc)
    %5 = stablehlo.broadcast_in_dim %c_0, dims = []
        : (tensor<i1>) -> tensor<8x8xi1> loc(#loc29)
    %6 = stablehlo.select %4, %arg0, %5
        : tensor<8x8xi1>, tensor<8x8xi1> loc(#loc37)
    return %6 : tensor<8x8xi1> loc(#loc)
  } loc(#loc145)
  func.func private @_where_0(
      %arg0: tensor<8x8xi1> loc(unknown),
      %arg1: tensor<8x8xf32> loc(unknown),
      %arg2: tensor<f32> loc(unknown)
  ) -> tensor<8x8xf32> {
    %0 = stablehlo.convert %arg2 : tensor<f32> loc(#loc33)
    %1 = stablehlo.broadcast_in_dim %0, dims = []
        : (tensor<f32>) -> tensor<8x8xf32> loc(#loc29)
    %2 = stablehlo.select %arg0, %arg1, %1
        : tensor<8x8xi1>, tensor<8x8xf32> loc(#loc37)
    return %2 : tensor<8x8xf32> loc(#loc)
  } loc(#loc146)
} loc(#loc)
#loc2 = loc("model.py":19:6 to :29)
#loc3 = loc("model.py":7:10 to :34)
#loc4 = loc("model.py":11:10 to :15)
#loc5 = loc("model.py":7:38 to :61)
#loc6 = loc("model.py":8:16 to :19)
#loc7 = loc("model.py":8:35 to :41)
#loc8 = loc("model.py":8:21 to :42)
#loc9 = loc("model.py":8:15 to :42)
#loc10 = loc("model.py":11:23 to :31)
#loc11 = loc("model.py":11:32 to :40)
#loc12 = loc("model.py":11:41 to :49)
#loc13 = loc("model.py":12:12 to :15)
#loc14 = loc("model.py":12:10 to :15)
#loc15 = loc("model.py":12:10 to :19)
#loc16 = loc("model.py":13:29 to :51)
#loc17 = loc("model.py":13:20 to :52)
#loc18 = loc("model.py":13:10 to :60)
#loc19 = loc("model.py":14:12 to :29)
#loc20 = loc("model.py":14:12 to :31)
#loc21 = loc("model.py":14:12 to :38)
#loc22 = loc("model.py":14:10 to :38)
#loc23 = loc("model.py":15:29 to :34)
#loc24 = loc("model.py":15:29 to :41)
#loc25 = loc("model.py":15:17 to :42)
#loc26 = loc("model.py":15:17 to :49)
#loc27 = loc("model.py":15:15 to :49)
#loc28 = loc("reduce_sum")
#loc29 = loc("broadcast_in_dim")
#loc30 = loc("div")
#loc31 = loc("sub")
#loc32 = loc("square")
#loc33 = loc("convert_element_type")
#loc34 = loc("gt")
#loc35 = loc("jit(_where)")
#loc36 = loc("jit")
#loc37 = loc("select_n")
#loc38 = loc("iota")
#loc39 = loc("add")
#loc40 = loc("ge")
#loc41 = loc("<module>"(#loc2))
#loc42 = loc("mk.<locals>.ln"(#loc3))
#loc43 = loc("mk.<locals>.f"(#loc4))
#loc44 = loc("mk.<locals>.ln"(#loc5))
#loc45 = loc("mk.<locals>.ln"(#loc6))
#loc46 = loc("mk.<locals>.ln"(#loc7))
#loc47 = loc("mk.<locals>.ln"(#loc8))
#loc48 = loc("mk.<locals>.ln"(#loc9))
#loc49 = loc("mk.<locals>.f"(#loc10))
#loc50 = loc("mk.<locals>.f"(#loc11))
#loc51 = loc("mk.<locals>.f"(#loc12))
#loc52 = loc("mk.<locals>.f"(#loc13))
#loc53 = loc("mk.<locals>.f"(#loc14))
#loc54 = loc("mk.<locals>.f"(#loc15))
#loc55 = loc("mk.<locals>.f"(#loc16))
#loc56 = loc("mk.<locals>.f"(#loc17))
#loc57 = loc("mk.<locals>.f"(#loc18))
#loc58 = loc("mk.<locals>.f"(#loc19))
#loc59 = loc("mk.<locals>.f"(#loc20))
#loc60 = loc("mk.<locals>.f"(#loc21))
#loc61 = loc("mk.<locals>.f"(#loc22))
#loc62 = loc("mk.<locals>.f"(#loc23))
#loc63 = loc("mk.<locals>.f"(#loc24))
#loc64 = loc("mk.<locals>.f"(#loc25))
#loc65 = loc("mk.<locals>.f"(#loc26))
#loc66 = loc("mk.<locals>.f"(#loc27))
#loc67 = loc("jit:"(#loc36))
#loc68 = loc("jit(f)"(#loc41))
#loc69 = loc(callsite(#loc43 at #loc41))
#loc70 = loc(callsite(#loc49 at #loc41))
#loc71 = loc(callsite(#loc50 at #loc41))
#loc72 = loc(callsite(#loc51 at #loc41))
#loc73 = loc(callsite(#loc52 at #loc41))
#loc74 = loc(callsite(#loc53 at #loc41))
#loc75 = loc(callsite(#loc54 at #loc41))
#loc76 = loc(callsite(#loc55 at #loc41))
#loc77 = loc(callsite(#loc56 at #loc41))
#loc78 = loc(callsite(#loc57 at #loc41))
#loc79 = loc(callsite(#loc58 at #loc41))
#loc80 = loc(callsite(#loc59 at #loc41))
#loc81 = loc(callsite(#loc60 at #loc41))
#loc82 = loc(callsite(#loc61 at #loc41))
#loc83 = loc(callsite(#loc62 at #loc41))
#loc84 = loc(callsite(#loc63 at #loc41))
#loc85 = loc(callsite(#loc64 at #loc41))
#loc86 = loc(callsite(#loc65 at #loc41))
#loc87 = loc(callsite(#loc66 at #loc41))
#loc88 = loc(callsite(#loc42 at #loc69))
#loc89 = loc(callsite(#loc44 at #loc69))
#loc90 = loc(callsite(#loc45 at #loc69))
#loc91 = loc(callsite(#loc46 at #loc69))
#loc92 = loc(callsite(#loc47 at #loc69))
#loc93 = loc(callsite(#loc48 at #loc69))
#loc94 = loc("jit(f)/dot_general"(#loc70))
#loc95 = loc("jit(f)/dot_general"(#loc71))
#loc96 = loc("jit(f)/dot_general"(#loc72))
#loc97 = loc("jit(f)/transpose"(#loc73))
#loc98 = loc("jit(f)/dot_general"(#loc74))
#loc99 = loc("jit(f)/div"(#loc75))
#loc100 = loc("jit(f)/broadcast_in_dim"(#loc76))
#loc101 = loc("jit(f)/jit(tril)"(#loc77))
#loc102 = loc("jit(f)/jit(_where)"(#loc78))
#loc103 = loc("jit(f)/reduce_max"(#loc79))
#loc104 = loc("jit(f)/max"(#loc79))
#loc105 = loc("jit(f)/broadcast_in_dim"(#loc79))
#loc106 = loc("jit(f)/sub"(#loc79))
#loc107 = loc("jit(f)/exp"(#loc79))
#loc108 = loc("jit(f)/reduce_sum"(#loc79))
#loc109 = loc("jit(f)/div"(#loc79))
#loc110 = loc("jit(f)/dot_general"(#loc80))
#loc111 = loc("jit(f)/dot_general"(#loc81))
#loc112 = loc("jit(f)/add"(#loc82))
#loc113 = loc(callsite(#loc42 at #loc83))
#loc114 = loc(callsite(#loc44 at #loc83))
#loc115 = loc(callsite(#loc45 at #loc83))
#loc116 = loc(callsite(#loc46 at #loc83))
#loc117 = loc(callsite(#loc47 at #loc83))
#loc118 = loc(callsite(#loc48 at #loc83))
#loc119 = loc("jit(f)/dot_general"(#loc84))
#loc120 = loc("jit(f)/integer_pow"(#loc85))
#loc121 = loc("jit(f)/mul"(#loc85))
#loc122 = loc("jit(f)/add"(#loc85))
#loc123 = loc("jit(f)/tanh"(#loc85))
#loc124 = loc("jit(f)/dot_general"(#loc86))
#loc125 = loc("jit(f)/add"(#loc87))
#loc126 = loc("jit(f)/jit"(#loc77))
#loc127 = loc("jit(f)/jit"(#loc78))
#loc128 = loc("jit(f)/reduce_sum"(#loc88))
#loc129 = loc("jit(f)/broadcast_in_dim"(#loc88))
#loc130 = loc("jit(f)/div"(#loc88))
#loc131 = loc("jit(f)/jit(_var)"(#loc89))
#loc132 = loc("jit(f)/sub"(#loc90))
#loc133 = loc("jit(f)/add"(#loc91))
#loc134 = loc("jit(f)/rsqrt"(#loc92))
#loc135 = loc("jit(f)/mul"(#loc93))
#loc136 = loc("jit(f)/reduce_sum"(#loc113))
#loc137 = loc("jit(f)/broadcast_in_dim"(#loc113))
#loc138 = loc("jit(f)/div"(#loc113))
#loc139 = loc("jit(f)/jit(_var)"(#loc114))
#loc140 = loc("jit(f)/sub"(#loc115))
#loc141 = loc("jit(f)/add"(#loc116))
#loc142 = loc("jit(f)/rsqrt"(#loc117))
#loc143 = loc("jit(f)/mul"(#loc118))
#loc144 = loc("jit(f)/jit"(#loc89))
#loc145 = loc("jit:"(#loc126))
#loc146 = loc("jit:"(#loc127))
#loc147 = loc("jit:"(#loc144))
